import Basics
import Testing

/// What each library writes, and so what it can no longer have written.
@Suite struct LibraryRuleTests {
  private let references = "//- Tests/ReferenceImages_64/Shop.TagTests"

  private func spec(_ body: String, helper: String = "") -> String {
    "//- Tests/Looks.swift\nimport Nimble_Snapshots\n\(helper)\n//- Tests/TagSpec.swift\nimport Quick\nclass TagSpec: QuickSpec {\n"
      + "override class func spec() { describe(\"a tag\") {\n\(body)\n} }\n}\n"
  }

  @Test func classesMayDifferOnlyInCase() throws {
    let files = ["A": "LogIn", "B": "Login"].map { module, name in
      "//- Tests/\(module)/\(name)Tests.swift\nclass \(name)Tests: FBSnapshotTestCase { func testLook() { FBSnapshotVerifyView(view) } }\n"
        + "//- Tests/ReferenceImages/\(module).\(name)Tests/testLook@2x.png\n"
    }
    #expect(try Linked(files.joined()).owners == ["testLook@2x.png": "LogIn/Look; Login/Look"])
  }

  @Test func aSelectorNamesTheImage() throws {
    let linked = try Linked(
      tagTests("@objc(testOld) func testNew() { FBSnapshotVerifyView(Tag()) }") + "\(references)/testOld@2x.png")
    #expect(linked.owners == ["testOld@2x.png": "Tag/New"])
  }

  @Test(arguments: [
    ("", "testOne_17.0@2x", "testOne_17_0@2x", true),
    ("fileNameOptions = [.screenScale]", "testOne", "testOne@2x", true),
    ("fileNameOptions = [.device]", "testOne_iPad", "testOne_iPhone", false),
  ])
  func aTwinThatTheLibraryCannotWriteIsStale(setUp: String, old: String, new: String, isStale: Bool) throws {
    let linked = try Linked(
      tagTests("override func setUp() { \(setUp) }\nfunc testOne() { FBSnapshotVerifyView(Tag()) }")
        + "\(references)/{\(old),\(new)}.png")
    #expect(linked.problems == (isStale ? ["snapshot-stale \(old).png"] : []))
  }

  @Test(arguments: [
    ("ASSERT", true), ("ASSERT; ASSERT", false), ("for _ in looks { ASSERT }", false), ("ASSERT; again()", false),
    ("assertSnapshot(of: Tag(), as: .image, named: name)", false),
  ])
  func aNumberBeyondThePlainAssertionsIsDead(body: String, isDead: Bool) throws {
    let code = body.replacingAll("ASSERT", with: "assertSnapshot(of: Tag(), as: .image)")
    let linked = try Linked(tagTests("func testOne() { \(code) }") + "\(tagSnapshots)/testOne.{1,2}.png")
    #expect(linked.problems == (isDead ? ["snapshot-orphan testOne.2.png"] : []))
  }

  @Test(arguments: [
    ("ColorScheme.allCases", "Tag()", true), ("[1, 2]", "Tag()", true), ("[1, 2]", "Group { Tag(); Tag() }", false),
    ("looks", "Tag()", false),
  ])
  func soIsOneBeyondALoopOfKnownLength(values: String, view: String, isDead: Bool) throws {
    let provider =
      "//- App/Tag.swift\nstruct Tag_Previews: PreviewProvider { static var previews: some View { ForEach(\(values), id: \\.self) { _ in \(view) } } }\n"
    let test = tagTests(
      "func testAll() { for one in Tag_Previews._allPreviews { assertSnapshot(of: one.content, as: .image) } }")
    #expect(
      try Linked(provider + test + "\(tagSnapshots)/testAll.{1,2,3}.png").problems
        == (isDead ? ["snapshot-orphan testAll.3.png"] : []))
  }

  @Test(arguments: [("1", 2), ("{1,2}", 0)])
  func namesakesInOneFileCollideUnlessTheCounterRunsOn(numbers: String, count: Int) throws {
    let suites = ["Big", "Small"].map { "struct \($0) { @Test \(plainTest("red")) }\n" }.joined()
    let linked = try Linked("//- Tests/TagTests.swift\nimport Testing\n\(suites)\(tagSnapshots)/red.\(numbers).png")
    #expect(linked.findings.count { $0.code == .snapshotCollision } == count)
  }

  @Test(arguments: [
    ("file: file, ", true), ("file: somewhere, ", false), ("file: file, snapshotDirectory: folder, ", false),
  ])
  func aFolderThatItsFileHasLeftIsDeadIfTheHelperForwardsTheFile(arguments: String, isDead: Bool) throws {
    let linked = try Linked(
      """
      //- Tests/Helper.swift
      import SnapshotTesting
      func assertLook(_ view: UIView, file: StaticString = #filePath, testName: String = #function) {
        assertSnapshot(of: view, as: .image, \(arguments)testName: testName)
      }
      //- Tests/{CardTests,Moved/TagTests}.swift
      class SomeTests: XCTestCase { func testOne() { assertLook(Tag()) } }
      //- Tests/__Snapshots__/{Card,Tag}Tests/testOne.1.png
      """)
    #expect(linked.problems.contains("snapshot-orphan testOne.1.png") == isDead)
  }

  @Test func aRenamedClassHidesNoOtherDeadFolder() throws {
    let classes = ["Card", "Label"].map {
      "//- Tests/\($0)Tests.swift\nclass \($0)Tests: Base { func testOne() { verifySnapshot(in: .light) } }\n"
    }
    let linked = try Linked(classes.joined() + "//- Tests/ReferenceImages_64/Shop.{Card,Tag,Gone}Tests/testOne@2x.png")
    #expect(linked.problems == ["snapshot-orphan testOne@2x.png", "snapshot-orphan testOne@2x.png"])
  }

  @Test func aFileOfHelpersLendsItsFolder() throws {
    let linked = try Linked(
      tagTests("func testOne() { Camera(#function).shoot(Tag()) }") + """
        //- Tests/Camera.swift
        import SnapshotTesting
        struct Camera { func shoot(_ view: UIView) { assertSnapshot(of: view, as: .image, testName: name) } }
        //- Tests/__Snapshots__/Camera/testOne.1.png
        """)
    #expect(linked.owners == ["testOne.1.png": "Tag/One"])
  }

  @Test func aLiteralTellsTheCallersOfAHelperApart() throws {
    let body = """
      func verify(_ label: String) { assertSnapshot(of: Tag(), as: .image, named: label) }
      func testOne() { verify("red") }
      func testTwo() { verify("blue") }
      """
    #expect(
      try Linked(tagTests(body) + "\(tagSnapshots)/verify-_.{red,blue}.png").owners == [
        "verify-_.red.png": "Tag/One", "verify-_.blue.png": "Tag/Two",
      ])
  }

  @Test(arguments: [("Tests/Expected", "Tag/One"), ("Tests/Fixtures", "unknown"), ("App/Expected", "unknown")])
  func aLiteralNamesAReferenceInAnyFolderOfTheTarget(folder: String, owner: String) throws {
    #expect(
      try Linked(tagTests("func testOne() { looksLike(\"red tag\") }") + "//- \(folder)/red-tag.png").owners == [
        "red-tag.png": owner
      ])
  }

  @Test(arguments: [0, 1])
  func aHelperCountsFromZeroOrOne(first: Int) throws {
    let provider =
      "//- App/Tag.swift\nstruct Tag_Previews: PreviewProvider { static var previews: some View {\nTag(1)\nTag(2)\n} }\n"
    let linked = try Linked(
      provider + tagTests("func testTag() { assertAll(Tag_Previews.self) }")
        + "\(tagSnapshots)/testTag.phone-{\(first),\(first + 1)}.png")
    #expect(linked.owners["testTag.phone-\(first + 1).png"] == "Tag/Preview 2")
    #expect(linked.problems == [])
  }

  @Test func aMacroMakesTests() throws {
    let suite =
      "//- Tests/TagTests.swift\nimport Testing\n@SnapshotSuite struct TagTests {\n@SnapshotTest func red() -> some View { Tag() }\n@SnapshotTest(\"Sold out\") func old() -> some View { Tag() }\n}\n"
    #expect(
      try Set(Linked(suite + "\(tagSnapshots)/{red,Sold-out}_fixed_dark.1.png").owners.values) == [
        "Tag/Red", "Tag/Sold out",
      ])
  }

  // MARK: Quick

  @Test(arguments: [
    ("is sold-out", "a_tag_is_soldout"), ("is [süß]", "a_tag_is_s"), ("ist größer", "a_tag__ist_gr__er"),
  ])
  func nimbleKeepsOnlyASCII(label: String, name: String) throws {
    let linked = try Linked(
      spec("it(\"\(label)\") { expect(Tag()).to(haveValidSnapshot()) }")
        + "//- Tests/ReferenceImages/TagSpec/\(name)@2x.png")
    #expect(linked.owners.values.only == "Tag/A tag, \(label)")
  }

  @Test func anExampleWithNoImageOwnsNoOthers() throws {
    let examples = ["red", "blue"].map { "it(\"is \($0)\") { expect(Tag()).to(haveValidSnapshot()) }" }
    let linked = try Linked(
      spec(examples.joined(separator: "\n")) + "//- Tests/ReferenceImages/TagSpec/a_tag__is_old@2x.png")
    #expect(linked.owners.values.only == "unknown")
  }

  @Test func aHelperDeclaresExamples() throws {
    let linked = try Linked(
      spec("context(\"red\") { onEachDevice { Tag() } }")
        + "//- Tests/ReferenceImages/TagSpec/a_tag__red__pad__looks_right@2x.png")
    #expect(linked.owners.values.only == "Tag/A tag, red")
  }

  @Test func nimbleNamesTheFolderAfterTheHelper() throws {
    let files = spec(
      "it(\"is red\") { looksRight(Tag()) }",
      helper: "func looksRight(_ view: UIView) { expect(view).to(haveValidSnapshot()) }")
    let linked = try Linked(files + "//- Tests/ReferenceImages/{Looks,TagSpec}/a_tag__is_red@2x.png")
    #expect(linked.findings.map(\.path.parentFolder.fileName) == ["TagSpec"])
    #expect(linked.story("Tag/A tag, is red")?.snapshots.map(\.path.parentFolder.fileName) == ["Looks"])
  }

  @Test func anExampleThatCallsSnapshotTestingIsNamedAfterSpec() throws {
    let examples = ["red", "blue"].map {
      "it(\"is \($0)\") { assertSnapshot(of: Tag(), as: .image, named: \"\($0)\") }"
    }
    let linked = try Linked(
      spec(examples.joined(separator: "\n")) + "//- Tests/__Snapshots__/TagSpec/spec.{red,blue}.png")
    #expect(linked.owners == ["spec.red.png": "Tag/A tag, is red", "spec.blue.png": "Tag/A tag, is blue"])
  }

  // MARK: Prefire

  private func prefire(_ option: String, _ files: String) throws -> Linked {
    try Linked("//- .prefire.yml\ntest_configuration:\n  target: App\n  \(option)\n" + files)
  }

  @Test(arguments: [true, false])
  func twoPreviewsMayBecomeOneFunction(isGrouped: Bool) throws {
    let files = "//- App/A.swift\n#Preview(\"Log In\") { A() }\n//- App/B.swift\n#Preview(\"LogIn\") { B() }\n"
    let linked = try prefire(
      "use_grouped_snapshots: \(isGrouped)",
      files + "//- Tests/__Snapshots__/PreviewTests.generated/{Log-In,LogIn}.1.png")
    #expect(linked.problems == (isGrouped ? ["snapshot-collision A.swift:1", "snapshot-collision B.swift:1"] : []))
  }

  @Test func aSplitFolderServesOnlyItsOwnFile() throws {
    let linked = try prefire(
      "split_snapshot_directories: true",
      "//- App/Tag.swift\n#Preview(\"Red\") { Tag() }\n//- Tests/__Snapshots__/{Tag,Gone}Tests.generated/Red.1.png")
    #expect(linked.findings.map(\.path.parentFolder.fileName) == ["GoneTests.generated"])
  }

  @Test func aTemplateMayNameWhatTheCounterWould() throws {
    let previews = "//- App/Tag.swift\n#Preview(\"Red\") { Tag() }\n#Preview(\"Blue\") { Tag() }\n"
    let linked = try prefire(
      "template_file_path: Own.stencil",
      previews + "//- Tests/__Snapshots__/PreviewTests.generated/{Red,Blue}.{en,fr}.png")
    #expect(linked.variants("Tag/Red") == ["en", "fr"])
  }
}
