import Basics
import StoryProtocol
import Testing

private let shots = "Tests/__Snapshots__/TagTests"
private let prefire = "Tests/__Snapshots__/PreviewTests.generated"
private let neighbour = """
  //- Tests/CardTests.swift
  import SnapshotTesting
  class CardTests: XCTestCase { \(plainTest("testCard", "Card()")) }
  //- Tests/__Snapshots__/CardTests/testCard.1.png

  """

private func tags(_ tests: KeyValuePairs<String, Int>) -> String {
  tagTests(tests.map { plainTest("test" + $0, "Tag(\($1))") }.joined(separator: "\n"))
}

@Suite struct HistoryTests {
  private let recorded = tags(["One": 1, "Two": 2]) + "//- \(shots)/test{One,Two}.1.png\n"

  @Test func anImageThatWasNeverUnderstoodIsKept() throws {
    let workspace = try committed(recorded, "//- \(shots)/testStray.1.png", tags(["One": 1]))
    #expect(workspace.plan == ["remove testTwo.1.png", "keep testStray.1.png"])
    #expect(workspace.command("fix").errors.includes("1 image that history does not prove dead"))
    #expect(try workspace.ask(FixRequest(force: true)).removed.map(\.isProved) == [false, true])
  }

  @Test func anImageThatWasRewrittenWhenDeadIsStillProvedDead() throws {
    let workspace = try committed(recorded, tags(["One": 1]), "//- \(shots)/testTwo.1.png\nrewritten")
    #expect(workspace.plan == ["remove testTwo.1.png"])
  }

  @Test func soIsOneThatMovedWithItsProjectWhenDead() throws {
    let workspace = try committed(recorded, tags(["One": 1]))
    try workspace.shell("mkdir Shop; git mv Tests Shop")
    try workspace.commit()
    #expect(workspace.plan == ["remove testTwo.1.png"])
  }

  @Test func withoutGitAnIgnoredImageMayBeTrackedAllTheSame() throws {
    let workspace = try Fixture(recorded + "//- .gitignore\n*.png")
    let refusal = workspace.command("rename", "TagTests", "BoxTests", "--write")
    #expect(refusal.status == 1 && refusal.errors.includes("git or the settings would ignore"), "\(refusal)")
  }

  @Test(arguments: ["*.png", "*Debug*"])
  func nothingMovesToWhereGitIgnoresIt(rule: String) throws {
    let workspace = try committed(recorded, "//- .gitignore\n" + rule)
    for (old, new) in [("testTwo", "testDebug"), ("TagTests", "DebugTests")] {
      let refusal = workspace.command("rename", old, new, "--write")
      #expect(refusal.status == 1 && refusal.errors.includes("git or the settings would ignore"), "\(refusal)")
    }
    try workspace.write(tags(["One": 1, "Debug": 2]))
    #expect(workspace.plan == [])
    #expect(workspace.command("fix").errors.includes("would ignore \(shots)/testDebug.1.png"))
    try workspace.write("//- .gitignore\n\(rule)\n!**/__Snapshots__/**")
    #expect(workspace.plan == ["move testTwo.1.png -> testDebug.1.png"])
  }

  @Test func aHelperThatSpellsOutANameKeepsItsImage() throws {
    let helper =
      #"func old(_ tag: Tag, file: StaticString = #file) { assertSnapshot(of: tag, as: .image, file: file, testName: "testTwo") }"#
    let workspace = try committed(recorded + "//- Tests/Helper.swift\nimport SnapshotTesting\n" + helper)
    #expect(workspace.command("rename", "testTwo", "testOther").errors.includes("`old` writes testTwo.1.png too"))
    try workspace.write(tagTests(plainTest("testOne", "Tag(1)") + "\nfunc testOther() { old(Tag(2)) }"))
    #expect(workspace.plan == [])
    #expect(try workspace.stories().count == 2)
  }

  @Test(arguments: [
    ("assertSnapshot(of: Tag(1), as: .image)", ["remove testOne.2.png"]),
    ("assertSnapshot(of: Tag(2), as: .image)", ["keep testOne.2.png"]),
    ("assertSnapshot(of: Tag(1), as: .image)\n// assertSnapshot(of: Tag(2), as: .image)", ["keep testOne.2.png"]),
    ("assertSnapshot(of: Tag(1), as: .image)\nRobot().tap()", []),
  ])
  func theHighestNumberGoesOnlyWithTheLastAssertion(body: String, plan: [String]) throws {
    let both = "assertSnapshot(of: Tag(1), as: .image)\nassertSnapshot(of: Tag(2), as: .image)"
    let robot = "struct Robot { func tap() { assertSnapshot(of: Tag(2), as: .image, file: file, testName: name) } }"
    let others = "//- \(shots)/testOne.{1,2}.png\n//- Tests/Robot.swift\nimport SnapshotTesting\n" + robot
    let workspace = try committed(tagTests("func testOne() {\n\(both)\n}") + others)
    try workspace.write(tagTests("func testOne() {\n\(body)\n}"))
    #expect(workspace.plan == plan)
  }

  @Test func aCommentDoesNotMakeATestAnother() throws {
    let commented = plainTest("testThree", "Tag(2) /* sold out */")
    let workspace = try committed(recorded, tagTests(plainTest("testOne", "Tag(1)") + "\n" + commented))
    #expect(try workspace.ask(FixRequest()).moved.map(\.to.fileName) == ["testThree.1.png"])
  }

  @Test func aFileThatMovedOutOfSightKeepsItsImages() throws {
    let workspace = try committed(recorded + neighbour)
    try workspace.shell("mkdir Tests/Local; mv Tests/TagTests.swift Tests/Local; echo Local > .gitignore")
    #expect(workspace.plan == [])
    #expect(try workspace.stories().count == 1)
  }

  @Test func theImagesOfAClassFollowItOutOfItsFilesName() throws {
    let code = "class TagTests: FBSnapshotTestCase { func testA() { FBSnapshotVerifyView(Tag()) } }"
    let workspace = try committed(
      "//- Tests/TagTests.swift\n\(code)\n//- Tests/ReferenceImages_64/Tests.TagTests/testA@3x.png")
    try workspace.write("//- Tests/TagTests.swift\n" + code.replacingAll("TagTests", with: "LabelTests"))
    #expect(try workspace.check().map(\.code) == ["snapshot-orphan"])
    #expect(
      try workspace.ask(FixRequest()).moved.map(\.to) == ["Tests/ReferenceImages_64/Tests.LabelTests/testA@3x.png"])
  }

  @Test func aRenamedFileIsKnownByWhatSurroundsItsTests() throws {
    let code = tagTests("let sut = Tag()\n" + plainTest("testOne", "sut"))
    let workspace = try committed(code + "//- \(shots)/testOne.1.png")
    try workspace.remove("Tests/TagTests.swift")
    let longer = tagTests("let sut = Tag()\n" + plainTest("testOne", "sut") + "\nfunc testNew() { XCTAssert(true) }")
    try workspace.write(longer.replacingAll("TagTests", with: "LabelTests"))
    #expect(try workspace.ask(FixRequest()).moved.map(\.to) == ["Tests/__Snapshots__/LabelTests/testOne.1.png"])
  }

  @Test func anotherTestGetsNoPictureByChance() throws {
    let workspace = try committed(recorded, tags(["One": 1, "Three": 3]))
    #expect(workspace.plan == ["remove testTwo.1.png"])
  }

  @Test func aTestIsFollowedThroughEditsAndRenames() throws {
    let workspace = try committed(
      recorded, tags(["One": 1, "Two": 20]), tags(["One": 1, "Pair": 20]), tags(["One": 1, "Pair": 21]))
    try workspace.write(tags(["One": 1, "Couple": 21]))
    #expect(workspace.plan == ["move testTwo.1.png -> testCouple.1.png"])
  }

  @Test func anImageThatWasMovedSinceTheLastCommitIsMovedAgain() throws {
    let workspace = try committed(recorded)
    workspace.command("rename", "testTwo", "Pair", "--write")
    try workspace.write(tags(["One": 1, "Two": 2]))
    #expect(workspace.plan == ["move testPair.1.png -> testTwo.1.png"])
  }

  @Test func withEveryImageOwnedNoHistoryIsRead() throws {
    let workspace = try committed(recorded)
    try workspace.shell("rm -rf .git/objects/??")
    #expect(try workspace.ask(CheckRequest()).notes == [])
    try workspace.write("//- \(shots)/testStray.1.png")
    #expect(workspace.command("check").errors.includes("without their history"))
  }

  @Test func theOldImageGoesOnceTheNewOneIsRecorded() throws {
    let workspace = try committed(recorded, tags(["One": 1, "Pair": 2]) + "//- \(shots)/testPair.1.png")
    #expect(workspace.plan == ["remove testTwo.1.png"])
  }

  @Test func aBodyThatNamesNoViewDoesNotPassToAnotherClass() throws {
    let suite = { (name: String) in
      "//- Tests/\(name)Tests.swift\nimport SnapshotTesting\nclass \(name)Tests: XCTestCase {\nlet sut = \(name)View()\n\(plainTest("testPlain", "sut"))\n}\n"
    }
    let workspace = try committed(neighbour + suite("Tag") + "//- \(shots)/testPlain.1.png")
    try workspace.remove("Tests/TagTests.swift")
    try workspace.write(suite("Cart"))
    #expect(workspace.plan == ["keep testPlain.1.png"])
  }

  @Test(arguments: ["Tests/Shop/TagTests.swift", "Tests/LabelTests.swift"], [true, false])
  func aFolderFollowsItsFile(newPath: String, isCommitted: Bool) throws {
    let workspace = try committed(neighbour + recorded + "//- \(shots)/testText.1.txt\ntext")
    try workspace.shell("mkdir Tests/Shop; git mv Tests/TagTests.swift \(newPath)")
    if isCommitted { try workspace.commit() }
    #expect(try Set(workspace.check().map(\.code)) == ["snapshot-missing", "snapshot-orphan"])
    #expect(workspace.command("fix", "--write").status == 0)
    let folder = WorkspacePath(newPath).parentFolder.appendingPath("__Snapshots__/" + WorkspacePath(newPath).stem)
    #expect(["testOne.1.png", "testText.1.txt"].allSatisfy { workspace.exists("\(folder)/\($0)") })
    #expect(!workspace.exists(shots))
    #expect(workspace.command("check", "--strict").status == 0)
  }

  @Test func theSurvivorOfTwoUnnamedPreviewsKeepsItsPicture() throws {
    let previews = { (numbers: [Int]) in "//- App/Tag.swift\n" + numbers.map { "#Preview { Tag(\($0)) }\n" }.joined() }
    let workspace = try committed(
      previews([0, 1, 2]) + (0..<3).map { "//- \(prefire)/Tag_\($0).1.png\n\($0)\n" }.joined(), previews([1, 2]))
    #expect(workspace.command("fix", "--write").status == 0)
    #expect(try [0, 1].map { try workspace.read("\(prefire)/Tag_\($0).1.png").trimmed } == ["1", "2"])
    #expect(!workspace.exists("\(prefire)/Tag_2.1.png"))
  }

  @Test func aNameThatWasUsedAgainGoesByItsLatestOwner() throws {
    let workspace = try committed(
      recorded, tags(["One": 1]), tags(["One": 1, "Two": 9]) + "//- \(shots)/testTwo.1.png\nnine",
      tags(["One": 1, "Nine": 9]))
    #expect(workspace.plan == ["move testTwo.1.png -> testNine.1.png"])
  }

  @Test func aStorysOnlyImageIsNotRemovedAsStale() throws {
    let stories =
      "//- App/Tag.swift\nenum TagStories {\n"
      + ["A", "B", "C"].map { "static func story_\($0)() -> UIView { Tag() }\n" }.joined() + "}\n"
    let folder = "//- Tests/ReferenceImages_64/Shop.TagTests"
    let workspace = try committed(stories + "\(folder)/test_C__default@2x.png", "\(folder)/test_{A,B}__default@3x.png")
    #expect(workspace.plan == ["keep test_C__default@2x.png"])
  }

  // MARK: What today's names leave open

  /// The neighbour may give an image any name.
  private func openFolder(_ test: String) -> String {
    """
    //- Tests/GateTests.swift
    class GateTests: XCTestCase {
    func testOpen() { shoot(Gate(1)) }
    func testAny() { draw(Gate(0)) }
    \(test)
    }

    """
  }

  private func gates(then test: String) throws -> Fixture {
    try committed(
      openFolder("func testShut() { shoot(Gate(2)) }") + "//- Tests/__Snapshots__/GateTests/test{Open,Shut}.en.png",
      openFolder(test))
  }

  @Test func historyNamesADeadImage() throws {
    let workspace = try gates(then: "")
    #expect(try workspace.check().only?.message.includes("GateTests/testShut was deleted") == true)
    #expect(try workspace.ask(CheckRequest()).unknown == [])
    #expect(workspace.command("check", "--strict", "--since", "HEAD").status == 0)
    #expect(workspace.command("check", "--strict", "--since", "HEAD~").status == 1)
    try workspace.remove(".git")
    #expect(workspace.command("check").errors.includes("Not judged: 1 unknown image"))
  }

  @Test(arguments: ["// func testShut() { shoot(Gate(2)) }", "func later() { shoot(Gate(2)) }"])
  func aSwitchedOffTestIsNotDeleted(test: String) throws {
    let workspace = try gates(then: test)
    #expect(try workspace.findings() == ["snapshot-disabled testShut.en.png"])
    #expect(workspace.plan == [])
  }

  @Test func theEditorGetsTheSameVerdicts() throws {
    let workspace = try gates(then: "")
    let image = workspace.uri("Tests/__Snapshots__/GateTests/testShut.en.png")
    func codes() throws -> [String]? {
      try workspace.request("stories/sync")
      return workspace.sent("textDocument/publishDiagnostics").last { $0["uri"].text == image }?["diagnostics"].elements
        .map(\.["code"].text)
    }

    #expect(try codes() == ["snapshot-orphan"])
    try workspace.write(openFolder("func testShut() { shoot(Gate(2)) }"))
    #expect(try codes() == [])
  }

  @Test func aDeadFolderIsOneEntry() throws {
    let workspace = try committed(neighbour + recorded)
    try workspace.remove("Tests/TagTests.swift")
    #expect(workspace.command("check").output.trimmed.lines.only?.includes("any of the 2 images") == true)
    #expect(try workspace.check().count == 2)
  }

  // MARK: Sources that are not read

  @Test(arguments: [
    "//- .gitignore\nMade/\n//- Tests/Made/All.swift\nclass LogTests: FBSnapshotTestCase { func testLog() { FBSnapshotVerifyView(Log()) } }",
    "//- .gitignore\nAll.swift\n//- Tests/All.swift\nclass LogTests: FBSnapshotTestCase { func testLog() { FBSnapshotVerifyView(Log()) } }",
    "//- Tests/Old.m\n@implementation LogTests\n@end",
  ])
  func anOwnerMayLieOutsideTheIndex(hidden: String) throws {
    let tests = { (name: String) in
      "//- Tests/\(name)Tests.swift\nclass \(name)Tests: FBSnapshotTestCase { func test\(name)() { FBSnapshotVerifyView(\(name)()) } }\n"
    }
    let images = ["Tag", "Log"].map { "//- Tests/ReferenceImages_64/Shop.\($0)Tests/test\($0)@2x.png\n" }.joined()
    let workspace = try committed(tests("Tag") + tests("Log") + images)
    try workspace.remove("Tests/LogTests.swift")
    #expect(workspace.plan == ["remove testLog@2x.png"])
    try workspace.write(hidden)
    #expect(try workspace.findings() == [])
    #expect(try workspace.ask(FixRequest(force: true)).removed == [])
  }

  @Test(arguments: ["let text = \"\"\"", "/* later"])
  func whatIsLeftOpenHidesNoOwner(opening: String) throws {
    let workspace = try committed(recorded)
    try workspace.write(tagTests([plainTest("testOne"), opening, plainTest("testTwo")].joined(separator: "\n")))
    #expect(try workspace.check().allSatisfy { $0.severity == .info })
    #expect(try workspace.ask(FixRequest(force: true)).removed == [])
  }
}

@Suite struct TypeRenameTests {
  private let project =
    neighbour + tags(["One": 1]) + """
      //- \(shots)/{testOne.1.png,testText.1.txt}
      //- Tests/More.swift
      extension TagTests { static let name = "TagTests" }
      //- Shop.xcodeproj/project.pbxproj
      A1 /* TagTests.swift */ = {path = TagTests.swift; }; A2 = {path = BigTagTests.swift; };
      """

  @Test func theFileTheProjectAndTheImagesFollow() throws {
    let workspace = try Fixture(project)
    let result = workspace.command("rename", "TagTests", "LabelTests", "--write")
    #expect(result.errors.includes("this may mean `TagTests`"))
    #expect(try workspace.read("Tests/LabelTests.swift").includes("class LabelTests:"))
    #expect(try workspace.read("Tests/More.swift") == "extension LabelTests { static let name = \"TagTests\" }\n")
    #expect(
      try workspace.read("Shop.xcodeproj/project.pbxproj")
        == "A1 /* LabelTests.swift */ = {path = LabelTests.swift; }; A2 = {path = BigTagTests.swift; };\n")
    #expect(workspace.exists("Tests/__Snapshots__/LabelTests/testText.1.txt"))
    #expect(!workspace.exists(shots) && !workspace.exists("Tests/TagTests.swift"))
    #expect(try workspace.links() == ["Card/Card: default", "Label/One: default"])
  }

  @Test func aClassFolderFollowsThoughTheFileStays() throws {
    let workspace = try Fixture(
      "//- Tests/All.swift\nclass TagTests: FBSnapshotTestCase { func testOne() { FBSnapshotVerifyView(Tag()) } }\n//- Tests/ReferenceImages_64/Shop.TagTests/testOne@2x.png"
    )
    #expect(workspace.command("rename", "TagTests", "LabelTests", "--write").status == 0)
    #expect(
      workspace.exists("Tests/All.swift") && workspace.exists("Tests/ReferenceImages_64/Shop.LabelTests/testOne@2x.png")
    )
  }

  @Test(arguments: ["CardTests", "Label Tests", "TagTests"])
  func aBadNameChangesNothing(name: String) throws {
    let workspace = try Fixture(project)
    let before = try workspace.everything()
    #expect(workspace.command("rename", "TagTests", name, "--write").status == 1)
    #expect(try workspace.everything() == before)
  }
}

@Suite struct RespellingTests {
  private static func suite(_ test: String) -> String {
    "//- Tests/TagTests.swift\nimport Testing\nstruct TagTests { \(test) }\n"
  }

  private static func spec(_ kind: String) -> String {
    "//- Tests/TagSpec.swift\nimport Quick\nclass TagSpec: QuickSpec { override \(kind) spec() { describe(\"a tag\") {\n"
      + "it(\"is red\") { expect(Tag()).to(haveValidSnapshot()) }\n} } }\n//- Tests/ReferenceImages/TagSpec/"
  }

  // Swift 6.0 crashes on an interpolation inside the attribute.
  private static let renames = [
    (suite("@Test " + plainTest("`is red`")) + "//- \(shots)/is-red.1.png", "isn't half-red", "isn-t-half-red.1.png"),
    (
      tagTests("func testRed() { assertSnapshot(of: Tag(), as: .image, named: \"\\(#function)-dark\") }")
        + "//- \(shots)/testRed.testRed-dark.png", "Blue", "testBlue.testBlue-dark.png"
    ),
    (suite("@Test func dark() { shootAll(Tag()) }") + "//- \(shots)/dark.dark.png", "night", "night.dark.png"),
    (spec("func") + "a_tag__is_red@2x.png", "is sold-out, ö", "a_tag__is_sold_out___@2x.png"),
    (spec("class func") + "a_tag__is_red@2x.png", "is sold-out", "a_tag__is_soldout@2x.png"),
    (spec("class func") + "a_tag_is_red@2x.png", "is big, red", "a_tag_is_big_red@2x.png"),
  ]

  @Test(arguments: renames)
  func aRenamedTestsImageIsSpeltAsItsLibraryDoes(files: String, name: String, expected: String) throws {
    let workspace = try Fixture(files)
    let result = workspace.command("rename", try workspace.stories()[0].id, name)
    #expect(result.output.hasSuffix(" -> \(expected)\n"), "\(result.errors)")
  }

  @Test func aNamesakeLosesItsNumber() throws {
    let workspace = try Fixture(
      "//- App/Tag.swift\n#Preview(\"Red\") { Tag(1) }\n#Preview(\"Red\") { Tag(2) }\n//- Export/App_Tag.swift_Red_{1,2}.png"
    )
    workspace.command("rename", try workspace.stories()[1].id, "Blue", "--write")
    #expect(workspace.exists("Export/App_Tag.swift_Red.png") && workspace.exists("Export/App_Tag.swift_Blue.png"))
  }

  @Test func aNameThatBecomesARawIdentifierIsSanitised() throws {
    let workspace = try committed(
      Self.suite("@Test " + plainTest("soldOut") + "\n@Test " + plainTest("new", "Tag(1)"))
        + "//- \(shots)/{soldOut,new}.1.png")
    try workspace.write(Self.suite("@Test " + plainTest("`sold out`") + "\n@Test " + plainTest("new", "Tag(1)")))
    #expect(workspace.command("fix").output.hasSuffix(" -> sold-out.1.png\n"))
  }
}
