import Basics
import StoryProtocol
import Testing

@testable import StoryIndex

/// One convention, as a project for any three names. The images' names are written out here by the tool's own rules.
struct RenameCase: Sendable, CustomTestStringConvertible {
  let testDescription: String
  var takesAnyText = true
  let files: @Sendable ([String]) -> String

  private static func each(_ names: [String], _ text: (Int, String) -> String) -> String {
    names.enumerated().map(text).joined(separator: "\n") + "\n"
  }

  private static func dashed(_ name: String) -> String { Sanitizer.snapshotTesting(name) }

  private static func previews(_ names: [String]) -> String {
    "//- App/Tag.swift\n" + each(names) { "#Preview(\"\($1)\") { Tag(\($0)) }" }
  }

  private static func provider(_ names: [String], _ protocols: String = "PreviewProvider") -> String {
    "//- App/Tag.swift\nstruct Tag_Previews: \(protocols) {\nstatic var previews: some View {\n"
      + each(names) { "Tag(\($0)).previewDisplayName(\"\($1)\")" } + "}\n}\n"
  }

  static let all = [
    RenameCase(testDescription: "Prefire") { names in
      previews(names)
        + each(names) { "//- Tests/__Snapshots__/PreviewTests.generated/\(dashed($1))-{iPhone-15,iPad}.1.png\n\($0)" }
    },
    RenameCase(testDescription: "Prefire's providers") { names in
      provider(names, "PreviewProvider, PrefireProvider")
        + each(names) { "//- Tests/__Snapshots__/PreviewTests.generated/\(dashed($1)).1.png\n\($0)" }
    },
    RenameCase(testDescription: "NativeBook", takesAnyText: false) { names in
      "//- App/Tag.swift\nenum TagStories {\n" + each(names) { "static func story_\($1)() -> UIView { Tag(\($0)) }" }
        + "}\n"
        + each(names) { "//- Tests/ReferenceImages_64/Shop.TagTests/test_\($1)__{default,dark}@3x.png\n\($0)" }
    },
    RenameCase(testDescription: "Playbook") { names in
      "//- App/Tag.swift\nbook.addScenarios(of: \"Tag\") {\n"
        + each(names) { "Scenario(\"\($1)\", layout: .fill) { Tag(\($0)) }" } + "}\n"
        + each(names) { "//- Shots/iPhone_11_{portrait,landscape}/Tag/\(Sanitizer.playbook($1)).png\n\($0)" }
    },
    RenameCase(testDescription: "Emerge") { names in
      previews(names) + each(names) { "//- Export/App_Tag.swift_\(Sanitizer.emerge($1)).png\n\($0)" }
    },
    RenameCase(testDescription: "a pattern") { names in
      previews(names) + "//- .stories.yaml\nsnapshots: [{pattern: \"Shots/{component}/{story}--{variant}.png\"}]\n"
        + each(names) { "//- Shots/Tag/\(Sanitizer.words($1))--{light,dark}.png\n\($0)" }
    },
    RenameCase(testDescription: "a helper for providers") { names in
      provider(names) + tagTests("func testTag() { assertSnapshots(matching: Tag_Previews.self) }")
        + each(names) { "\(tagSnapshots)/testTag.\(dashed($1))-{light,dark}.png\n\($0)" }
    },
    RenameCase(testDescription: "swift-snapshot-testing", takesAnyText: false) { names in
      tagTests(each(names) { plainTest("test" + $1, "Tag(\($0))") })
        + each(names) { "\(tagSnapshots)/test\($1).1.{png,txt}\n\($0)" }
    },
    RenameCase(testDescription: "iOSSnapshotTestCase", takesAnyText: false) { names in
      tagTests(each(names) { "func test\($1)() throws { FBSnapshotVerifyView(Tag(\($0))) }" })
        + each(names) { "//- Tests/ReferenceImages_64/Shop.TagTests/test\($1)AndReturnError_@2x.png\n\($0)" }
    },
  ]
}

extension Fixture {
  fileprivate func savedFiles() throws -> [String: [UInt8]] {
    try everything().compactMapValues { $0 }.filter { !$0.key.hasPrefix(".git/") }
  }
}

@Suite struct RenameTests {
  private static let firstNames = ["Sold out", "On sale", "Last one"]
  private static let words = ["Red", "Big", "Gift", "Café", "Two", "Sold", "Sale", "Long"]

  private static func name(_ text: String, in project: RenameCase) -> String {
    project.takesAnyText ? text : text.pieces(" ").map(\.firstUppercased).joined()
  }

  /// After each rename, the workspace must be the one that the tool itself would have recorded.
  @Test(arguments: RenameCase.all)
  func randomRenamesKeepEveryStorysPictures(project: RenameCase) throws {
    var random = Seeded(project.testDescription.utf8.count)
    var names = Self.firstNames.map { Self.name($0, in: project) }
    let workspace = try Fixture(project.files(names))
    var renamed = 0
    for round in 0..<12 {
      let slot = Int.random(in: 0..<names.count, using: &random)
      let separator = project.takesAnyText && round.isMultiple(of: 3) ? ", " : " "
      let words = Self.words.shuffled(using: &random).prefix(Int.random(in: 2...3, using: &random))
      let name =
        round == 5 ? names[(slot + 1) % names.count] : Self.name(words.joined(separator: separator), in: project)
      let result = workspace.command("rename", try workspace.stories()[slot].id, name, "--write")
      #expect(result.status == (names.contains(name) ? 1 : 0), "\(names) \(name): \(result.errors)")
      if result.status == 0 {
        names[slot] = name
        renamed += 1
      }
      let found = try workspace.savedFiles()
      let expected = try Fixture(project.files(names)).savedFiles()
      try #require(Set(found.keys) == Set(expected.keys))
      #expect(found == expected)
      try workspace.request("stories/sync")
    }
    #expect(renamed > 8)
  }

  @Test(arguments: RenameCase.all)
  func fixFollowsRenamesThatWereMadeByHand(project: RenameCase) throws {
    let names = (Self.firstNames + ["Plain old", "Extra wide", "Very tall"]).map { Self.name($0, in: project) }
    let workspace = try Fixture(project.files(names))
    try workspace.commit()
    let newNames = ["Gone now", "Half price"].map { Self.name($0, in: project) } + names.dropFirst(2)
    let expected = try Fixture(project.files(newNames)).savedFiles()
    for (path, bytes) in expected where path.hasSuffix(".swift") { try workspace.write(bytes, to: path) }
    let orphans = try workspace.check().filter { $0.code == "snapshot-orphan" }
    #expect(orphans.count >= 2)
    #expect(orphans.allSatisfy { $0.message.includes("renamed to") })
    #expect(workspace.command("fix", "--write").status == 0)
    #expect(try Set(workspace.savedFiles().keys) == Set(expected.keys))
    #expect(try workspace.savedFiles() == expected)
    #expect(workspace.command("fix", "--write").errors.hasPrefix("Nothing to do."))
  }

  private let prefire = "//- Tests/__Snapshots__/PreviewTests.generated"

  @Test func anUnnamedPreviewGetsANameAndACaseCanChangeAlone() throws {
    let workspace = try Fixture(
      "//- Tag.swift\n#Preview { Tag(0) }\n#Preview(traits: .portrait) { Tag(1) }\n\(prefire)/Tag_{0,1}.1.png")
    workspace.command("rename", "Tag/Preview 2", "Say \"hi\"", "--write")
    workspace.command("rename", "Tag/Preview", "plain", "--write")
    #expect(workspace.command("rename", "plain", "Plain", "--write").status == 0)
    #expect(
      try workspace.read("Tag.swift")
        == "#Preview(\"Plain\") { Tag(0) }\n#Preview(\"Say \\\"hi\\\"\", traits: .portrait) { Tag(1) }\n")
    #expect(try workspace.stories().map { $0.snapshots.map(\.path.fileName) } == [["Plain.1.png"], ["Say-hi.1.png"]])
  }

  @Test func aTestsOwnFolderIsRenamed() throws {
    let workspace = try Fixture(
      tagTests("func test_wide() { snapshot(Tag()) }")
        + "//- Tests/Snapshot Results/TagTests.swift/17.0/test_wide()/Images/Snapshot.png")
    #expect(workspace.command("rename", "Tag/Wide", "Very wide", "--write").status == 0)
    #expect(workspace.exists("Tests/Snapshot Results/TagTests.swift/17.0/test_veryWide()/Images/Snapshot.png"))
    #expect(!workspace.exists("Tests/Snapshot Results/TagTests.swift/17.0/test_wide()"))
  }

  @Test func aRenameThatShiftsNumbersIsRefused() throws {
    let workspace = try Fixture(
      """
      //- Tag.swift
      struct Tag_Previews: PreviewProvider, PrefireProvider {
        static var previews: some View {
          Tag(0)
          Tag(1)
        }
      }
      \(prefire)/test_tag.{1,2}.png
      """)
    let before = try workspace.everything()
    #expect(workspace.command("rename", "Tag/Preview", "First", "--write").errors.includes("would shift"))
    #expect(try workspace.everything() == before)
    #expect(workspace.command("rename", "Tag/Preview 2", "Last", "--write").status == 0)
    #expect(try workspace.stories().map { $0.snapshots.map(\.path.fileName) } == [["test_tag.1.png"], ["Last.1.png"]])
  }

  @Test func aTestWithACommonNameLeavesTheAppAlone() throws {
    let app = "struct Tag: View { var body: some View { Text(title).font(Font.title) } }"
    let workspace = try Fixture(
      """
      //- App/Tag.swift
      \(app)
      //- Tests/TagTests.swift
      import Testing
      struct TagTests {
        let size = 1
        @Test func title() { assertSnapshot(of: Tag(), as: .image) }
      }
      \(tagSnapshots)/title.1.png
      """)
    for name in ["size", "_", "🎉"] { #expect(workspace.command("rename", "Tag/Title", name).status == 1) }
    #expect(workspace.command("rename", "Tag/Title", "other", "--write").status == 0)
    #expect(try workspace.read("App/Tag.swift") == app + "\n")
    #expect(workspace.exists("Tests/__Snapshots__/TagTests/other.1.png"))
  }

  @Test(arguments: [
    "class Dark: TagTests{}",
    "import XCTest\ntypealias Base = TagTests\nclass Dark: Base {}",
    "import XCTest\nclass Dark: Middle {}\n//- Tests/Middle.swift\nclass Middle: TagTests{}",
  ])
  func anImageOfASubclassThatCannotBeFollowedRefuses(subclass: String) throws {
    let workspace = try Fixture(
      tagTests("func testCard() { FBSnapshotVerifyView(Tag()) }") + "//- Tests/Dark.swift\n\(subclass)\n"
        + "//- Tests/ReferenceImages_64/Tests.{TagTests,Dark}/testCard@2x.png")
    let result = workspace.command("rename", "TagTests/testCard", "Wide", "--write")
    #expect(result.errors.includes("may write Tests/ReferenceImages_64/Tests.Dark/testCard@2x.png too"))
    #expect(workspace.exists("Tests/ReferenceImages_64/Tests.TagTests/testCard@2x.png"))
  }

  @Test func theImagesOfASubclassThatImportsNothingMoveToo() throws {
    let workspace = try Fixture(
      tagTests("func testCard() { FBSnapshotVerifyView(Tag()) }")
        + "//- Tests/Dark.swift\nclass Dark: TagTests, Themed {}\n"
        + "//- Tests/ReferenceImages_64/Tests.{TagTests,Dark}/testCard@2x.png")
    _ = workspace.command("rename", "TagTests/testCard", "Wide", "--write")
    #expect(workspace.exists("Tests/ReferenceImages_64/Tests.Dark/testWide@2x.png"))
  }

  @Test func anImageWithALiteralNameStaysAndAnOverrideRefuses() throws {
    let workspace = try Fixture(
      tagTests(#"func testCard() { assertSnapshot(of: Tag(), as: .image, testName: "card") }"#)
        + "\(tagSnapshots)/card.1.png")
    let plan = try workspace.ask(RenameRequest(story: "Tag/Card", name: "Wide"))
    #expect(plan.title == "Tag/Wide")
    #expect(plan.moved == [])
    try workspace.write("//- Tests/Dark.swift\nclass DarkTests: TagTests { override func testCard() {} }")
    #expect(workspace.command("rename", "Tag/Card", "Wide").errors.includes("overridden in Tests/Dark.swift"))
  }

  @Test func certainMentionsChangeAndTheOthersAreListed() throws {
    let workspace = try Fixture(
      """
      //- Tag.swift
      enum TagStories {
        static func story_New() -> UIView { Tag() }
        static func story_Big() -> UIView { story_New() }
      }
      enum CardStories {
        static func story_New() -> UIView { Card() }
      }
      //- Use.swift
      let a = TagStories.story_New(), b = CardStories.story_New()
      let c = stories.story_New()  // story_New
      """)
    let plan = try workspace.ask(RenameRequest(story: "Tag/New", name: "Just in"))
    #expect(plan.edit?.changes.count == 2)
    #expect(plan.unproven.map(\.location.range.start.line) == [1, 1])
    #expect(try workspace.ask(RenameRequest(story: "Tag/New", name: "Just in", write: true)).title == "Tag/JustIn")
    #expect(try workspace.read("Tag.swift").includes("{ story_JustIn() }"))
    #expect(try workspace.read("Use.swift").hasPrefix("let a = TagStories.story_JustIn(), b = CardStories.story_New()"))
    #expect(workspace.command("rename", "Card/New", "a/b").errors.includes("cannot be part of a function's name"))
  }
}
