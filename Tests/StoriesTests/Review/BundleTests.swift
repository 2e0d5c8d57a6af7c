import Basics
import ResultBundles
import StoryProtocol
import Testing

@testable import Platform
@testable import StoryWorkspace

private let folder = "Tests/__Snapshots__/TagTests"
private let checkout = "/Users/runner/work/my shop"

private func picture(_ number: Int) -> Drawing { Drawing().painting(0..<number, 5..<6) }

private func mismatch(_ path: String) -> String {
  "failed - Snapshot does not match reference.\n\n@−\n\"file://\(checkout)/\(path)\"\n@+\n\"file:///tmp/TagTests/a.png\""
}

private func recording(_ path: String) -> String {
  "No reference was found on disk. Automatically recorded snapshot: …\n\nopen \"\(URI.file("\(checkout)/\(path)"))\"\n"
}

extension BundleWriter {
  fileprivate mutating func fail(_ test: String, at path: String, from old: Int = 1, to new: Int = 5) {
    add(
      test, failures: [(1, mismatch(path))],
      attachments: [
        .init(name: "reference", bytes: picture(old).png(.rgb)), .init(name: "failure", bytes: picture(new).png()),
      ])
  }

  fileprivate mutating func record(_ test: String, at path: String) {
    add(
      test, failures: [(1, recording(path))],
      attachments: [.init(name: WorkspacePath(path).fileName, bytes: picture(5).png())])
  }
}

@Suite struct BundleTests {
  private let workspace: Fixture
  private let artifact: Fixture

  init() throws {
    workspace = try recordedTags("One", "Two")
    for name in ["One", "Two"] { try workspace.record(name, picture(1).png()) }
    try workspace.write(
      "//- Tests/CardTests.swift\nclass CardTests: FBSnapshotTestCase { func testOpen() { FBSnapshotVerifyView(Card()) } }"
    )
    try workspace.write(picture(1).png(), to: "Tests/ReferenceImages_64/Shop.CardTests/testOpen@2x.png")
    try workspace.commit()
    artifact = try Fixture()
  }

  private func save(major: Int = 3, _ build: (inout BundleWriter) -> Void) throws {
    var writer = BundleWriter()
    build(&writer)
    for (path, bytes) in writer.files(major: major) { try artifact.write(bytes, to: "download/results/" + path) }
  }

  private func accept(_ more: String = "--write") -> (status: Int32, output: String, errors: String) {
    workspace.command("accept", artifact.root, more, "--write")
  }

  private func written() throws -> [String] {
    try workspace.shell("git status --porcelain -uall | cut -c4-").lines.filter { !$0.isEmpty }
  }

  @Test func aBundleInAFolderIsComparedAndAccepted() throws {
    try save {
      $0.fail("TagTests/testOne()", at: "\(folder)/testOne.1.png")
      $0.fail("TagTests/testTwo()", at: "\(folder)/testTwo.1.png")
      $0.record("TagTests/testTwo()", at: "\(folder)/testTwo.é 2.png")
    }
    let result = try workspace.ask(DiffRequest(failures: artifact.root))
    #expect(result.changes.map { "\($0.status) \($0.changedPixels ?? 0)" } == ["changed 4", "changed 4", "added 0"])
    #expect(result.groups.count == 2 && result.unpaired == [])
    #expect(
      try workspace.ask(DiffImagesRequest(sources: [result.changes[2].sources])).images[0].after
        == dataURI(ofImage: picture(5).png()))
    // All three have one object.
    #expect(
      try workspace.ask(
        AcceptRequest(failures: artifact.root, images: [result.changes[1].sources.after!], write: false)
      ).accepted.count == 1)
    let listed = workspace.command("diff", "--failures", artifact.root).output.lines
    let keys = listed.compactMap { $0.cut(atFirst: "(--group ")?.after.dropping(")") }
    try #require(keys.count == 2)
    // A key outlives the acceptance of the group before it.
    #expect(accept("--group=" + keys[0]).errors == "Replaced 2 references.\n")
    #expect(accept("--group=" + keys[0]).status == 1)
    #expect(accept("--group=" + keys[1]).errors == "Created 1 reference.\n")
    #expect(try FileSystem.read(workspace.location("\(folder)/testTwo.é 2.png")).bytes == picture(5).png())
    #expect(accept().errors.includes("Nothing to accept"))
  }

  @Test func aKeyFitsNoGroupOfAnotherRun() throws {
    try save { $0.fail("TagTests/testOne()", at: "\(folder)/testOne.1.png") }
    let listed = workspace.command("diff", "--failures", artifact.root).output
    let key = try #require(listed.cut(atFirst: "(--group ")?.after.cut(atFirst: ")")?.before)
    try save { $0.fail("TagTests/testOne()", at: "\(folder)/testOne.1.png", to: 7) }
    #expect(accept("--group=" + key).status == 1)
    #expect(try written() == [])
  }

  @Test func anInheritedTestIsFoundByTheNameOfItsSubclass() throws {
    try workspace.write("//- Tests/DarkTagTests.swift\nclass DarkTagTests: TagTests {}")
    #expect(workspace.command("locate", "-[Shop.DarkTagTests testTwo]").output.includes("TagTests.swift:3"))
    #expect(workspace.command("locate", "-[Shop.CardTests testTwo]").status == 1)
  }

  @Test(arguments: [("TagTests/testThree", 1), ("Tag", 2), ("One", 1)])
  func aFirstRecordingIsAcceptedByItsTestOrItsComponent(name: String, count: Int) throws {
    try workspace.writeTagTests(["One", "Two", "Three"])
    try save {
      $0.fail("TagTests/testOne()", at: "\(folder)/testOne.1.png")
      $0.record("TagTests/testThree()", at: "\(folder)/testThree.1.png")
    }
    #expect(accept(name).output.includes("testThree.1.png") == (name != "One"))
    #expect(try written().filter(isImageName).count == count)
  }

  @Test(arguments: [("2025-12-31T10:00:00Z", 0), ("2026-01-02T10:00:00Z", 1)])
  func aRecordingDoesNotUndoALaterCommit(committed: String, status: Int32) throws {
    try workspace.shell("GIT_COMMITTER_DATE=\(committed) git commit -q --amend --no-edit")
    try workspace.record("One", picture(2).png())
    try workspace.shell("GIT_COMMITTER_DATE=\(committed) git commit -qam later")
    try save {
      $0.add(
        "TagTests/testOne()",
        failures: [
          (1, recording("\(folder)/testOne.1.png").replacingAll("No reference was found on disk", with: "On"))
        ],
        attachments: [.init(name: "testOne.1.png", bytes: picture(5).png())])
    }
    #expect(accept().status == status)
    #expect(try written().isEmpty == (status == 1))
    #expect(workspace.command("accept", artifact.root, "--write", "--force").status == 0)
    #expect(try written().count == 1)
  }

  @Test func swiftTestingsAttachmentsFindTheirFailuresByTime() throws {
    try workspace.write(picture(2).png(), to: "\(folder)/testOne.2.png")
    try save {
      $0.add(
        "TagTests/testOne()",
        failures: [
          (2, mismatch("\(folder)/testOne.1.png")), (3, "1 != 2"),
          (5, "Snapshot does not match reference.\n\nksdiff /ci/\(folder)/testOne.2.png /tmp/b.png"),
        ],
        attachments: [
          .init(name: "failure.png", bytes: picture(7).png(), second: 3),
          .init(name: "reference.png", bytes: picture(2).png(), second: 4),
          .init(name: "failure.png", bytes: picture(4).png(), second: 1),
          .init(name: "reference.png", bytes: picture(1).png(), second: 2),
        ])
    }
    #expect(
      try workspace.ask(DiffRequest(failures: artifact.root)).changes.map {
        "\($0.path.fileName) \($0.changedPixels ?? 0)"
      } == ["testOne.2.png 5", "testOne.1.png 3"])
  }

  @Test func snapshotTestCaseIsPairedByItsClassAndSelector() throws {
    try save {
      $0.add(
        "CardTests/testOpen()", failures: [(1, "Snapshot comparison failed")],
        attachments: [
          .init(name: "Reference Image", bytes: picture(1).png(), activity: "testOpen"),
          .init(name: "Failed Image", bytes: picture(5).png(), activity: "testOpen"),
          .init(name: "Recorded Image", bytes: picture(6).png(), activity: "dark"),
        ])
    }
    #expect(accept().status == 0)
    #expect(try written().map(\.fileName) == ["testOpen@2x.png", "testOpen_dark@2x.png"])
  }

  @Test func aFirstTestGetsItsFolderBesideItsFile() throws {
    try workspace.write(
      """
      //- Kit/Tests/RowTests.swift
      import Testing
      @Suite struct Rows { @Test func `a/b`() { assertSnapshot(of: Row(), as: .image) } }
      """
    )
    try save { $0.record("Rows/`a/b`()", at: "Kit/Tests/__Snapshots__/RowTests/a-b.1.png") }
    #expect(accept().status == 0)
    #expect(workspace.exists("Kit/Tests/__Snapshots__/RowTests/a-b.1.png"))
  }

  // Swift 6.0 crashes on an interpolation inside the attribute.
  private static let strayPaths = [
    "Tests/logo.png", "Sources/__Snapshots__/TagTests/a.png", "Tests/__Snapshots__/CardTests/a.png",
    "\(folder)/../../../../../a.png",
    "Tests/ReferenceImages_64/Shop.CardTests/new.png", "\(folder)/.a.png",
    "Tests/ReferenceImages_64/Shop.CardTests/testOpen@2x.png",
  ]

  @Test(arguments: strayPaths)
  func nothingIsWrittenOutsideTheFolderOfTheTest(path: String) throws {
    try save {
      $0.record("TagTests/testOne()", at: path)
      $0.fail("TagTests/testOne()", at: path)
    }
    #expect(accept().status == 1)
    #expect(try written() == [])
  }

  @Test func whatCannotBeTrustedIsLeftAndTheRestGoesOn() throws {
    try workspace.write(picture(1).png(), to: "\(folder)/testOne.2.png")
    try workspace.commit()
    try save {
      $0.fail("TagTests/testOne()", at: "\(folder)/testOne.1.png", from: 2)
      $0.record("TagTests/testOne()", at: "\(folder)/testOne.2.png")
      $0.fail("TagTests/testOne()", at: "\(folder)/testOne.2.png", to: 8)
      $0.add("TagTests/testOne()", failures: [(1, mismatch("\(folder)/testOne.1.png"))], attachments: [])
      $0.fail("TagTests/testTwo()", at: "\(folder)/testTwo.1.png")
    }
    try artifact.remove("download/results/Data/data." + BundleWriter.id(of: picture(8).png()))
    let errors = accept().errors
    for reason in ["failed against an earlier", "found no reference, but now", "is missing", "did not attach"] {
      #expect(errors.includes(reason), "\(errors)")
    }
    #expect(try written() == ["\(folder)/testTwo.1.png"])
  }

  @Test func anUnknownFormatAndAZipAreNamed() throws {
    try save(major: 4) { $0.fail("TagTests/testOne()", at: "\(folder)/testOne.1.png") }
    try artifact.write("//- Run.xcresult.zip\nPK")
    #expect(accept().errors.includes("only format 3") && accept().errors.includes("zip archive; unpack"))
    #expect(
      workspace.command("diff", "--failures", artifact.absolute("Run.xcresult.zip")).errors.includes(
        "zip archive; unpack"))
  }

  @Test func objectsPastTheLimitsAreRefused() throws {
    let bomb = BundleWriter.frame(Array(repeating: ([0], 1 << 17), count: 100_000))
    #expect(throws: UnreadableBundle.self) { try unpacked(bomb, limit: 1 << 20) }
    #expect(try unpacked(BundleWriter.frame([([1], 3), ([2, 3], nil)]), limit: 5) == [1, 1, 1, 2, 3])
    #expect(throws: UnreadableBundle.self) {
      try unpacked(BundleWriter.frame([([1, 2, 3], nil)]).dropLast(), limit: 9)
    }
    for text in [String(repeating: "[", count: 100_000), "V99999999999999999999:", "V5:abc", "[K1:a]", ""] {
      #expect(throws: UnreadableBundle.self) { try BundleObject(parsing: Array(text.utf8)) }
    }
  }

  @Test func aJournalMayListANewSnapshotAndNoOtherNewImage() {
    for (path, isOurs) in [("\(folder)/a.png", true), ("Assets/logo.png", false)] {
      let entry = Journal.Entry(number: 0, path: WorkspacePath(path), before: nil, after: "0")
      #expect((JournalRules([entry]).firstForeignEntry == nil) == isOurs)
    }
  }
}
