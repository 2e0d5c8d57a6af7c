import Basics
import Testing

private let classFolder = "//- Ref/ReferenceImages_64/Shop."

private func classTests(_ body: String, base: String = "FBSnapshotTestCase") -> String {
  "//- Tests/TagTests.swift\nimport XCTest\nclass TagTests: \(base) {\n\(body)\n}\n"
}

@Suite struct DeadImageTests {
  @Test(arguments: [plainTest("testNew"), "func testNew() { check(Tag()) }"], ["testOld.1.png", "test_old.dark.png"])
  func anImageWhoseFunctionIsGoneIsAnOrphan(test: String, dead: String) throws {
    let linked = try Linked(tagTests(test) + "\(tagSnapshots)/{testNew.1.png,\(dead)}")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", dead: "orphan"])
  }

  @Test func aLongerNameIsNoDecorationOfAPlainTest() throws {
    let linked = try Linked(tagTests(plainTest("testPot")) + "\(tagSnapshots)/{testPot,testPot_Cracked}.1.png")
    #expect(linked.owners == ["testPot.1.png": "Tag/Pot", "testPot_Cracked.1.png": "orphan"])
  }

  @Test func theOnlyTestOfAFileMayBeRenamed() throws {
    let linked = try Linked(tagTests(plainTest("testRenamed")) + "\(tagSnapshots)/testOld.1.png")
    #expect(linked.problems == ["snapshot-missing TagTests.swift:3", "snapshot-orphan testOld.1.png"])
    #expect(linked.missingFiles == ["testRenamed.1.png"])
  }

  @Test(arguments: [
    // A helper may have added to the name of a living test.
    ("", "testNewDark.1.png"), ("", "testNew_dark.1.png"),
    // A test with no images calls something that may name them freely.
    ("func testAll() { export(Tag()) }", "testOld.1.png"),
    ("func testAll() { check(Tag(), named: look.name) }", "testOld.1.png"),
    // The name has not the shape of a test's.
    ("", "logo.png"), ("", "old.1.png"),
  ])
  func whatCannotBeProvedDeadIsUnknown(other: String, image: String) throws {
    let linked = try Linked(
      tagTests("func testNew() { check(Tag()) }\n" + other) + "\(tagSnapshots)/{testNew.1.png,\(image)}")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", image: "unknown"])
  }

  @Test(arguments: [
    ("func testSale() { Tag().verify(dark: true) }", "testSale_dark.1.png"),
    (#"func testSale() { robot.run(sale) }"#, "test_on_sale.1.png"),
    (#"func testSale() { XCTAssertSnapshot(sut, testName: "test_on_sale") }"#, "test_on_sale.1.png"),
    ("@Test(arguments: all) func styles(style: Style) { check(Tag(), style.rawValue) }", "primary.1.png"),
    ("@Test func both() { check(Tag()); checkAccessibility(Tag()) }", "Tag-a11y.1.png"),
    ("override class var defaultTestSuite: XCTestSuite { make() }", "test_primary.1.png"),
    ("@SnapshotTest func soldOut() -> some View { Tag() }", "test_soldOut.1.png"),
    ("}\nclass MoreTests: KitTestCase { func testMore() { XCTAssert(true) }", "testInherited.1.png"),
  ])
  func anImageThatSomethingOutOfSightMayWriteIsNoOrphan(other: String, image: String) throws {
    let linked = try Linked(
      tagTests("func testNew() { check(Tag()) }\n" + other) + "\(tagSnapshots)/{testNew.1.png,both.1.png,\(image)}")
    #expect(linked.owners["testNew.1.png"] == "Tag/New")
    #expect(linked.owners[image] != "orphan")
  }

  @Test(arguments: [
    (
      "class TagTests: BaseTests {",
      "class BaseTests: XCTestCase { func testDark() { assertSnapshot(of: view, as: .image, file: file) } }",
      "Base/Dark"
    ),
    (
      "class TagTests: XCTestCase { func check(_ v: Tag, name: String = #function) { assertSnapshot(of: v, as: .image, testName: name) }",
      "class DarkTests: TagTests { func testDark() { check(Tag()) } }", "Dark/Dark"
    ),
  ])
  func aTestInAnotherFileMayWriteHere(start: String, other: String, owner: String) throws {
    let linked = try Linked(
      "//- Tests/TagTests.swift\nimport XCTest\n\(start)\n\(plainTest("testNew")) }\n//- Tests/Other.swift\nimport XCTest\n\(other)\n"
        + "\(tagSnapshots)/{testNew,testDark}.1.png\n//- Tests/__Snapshots__/Other/own.png")
    #expect(linked.owners["testDark.1.png"] == owner)
  }

  @Test func aTestWithNoFolderMayPassAnotherFile() throws {
    let other =
      "class OtherTests: XCTestCase { func testDark() { assertSnapshot(of: Tag(), as: .image, file: TagTests.file) } }"
    let linked = try Linked(
      tagTests(plainTest("testNew")) + "//- Tests/Other.swift\n\(other)\n\(tagSnapshots)/{testNew,testDark}.1.png")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", "testDark.1.png": "unknown"])
  }

  @Test func unitTestsKeepNoImageAlive() throws {
    let unitTest = "func testEmpty() { load(); XCTAssertEqual(count, 0) }"
    let linked = try Linked(
      tagTests("func testSums() { XCTAssertEqual(1, 1) }") + """
        //- Tests/CartTests.swift
        import XCTest
        class CartTests: XCTestCase { \(unitTest) }
        \(tagSnapshots)/testOld.1.png
        //- Tests/__Snapshots__/GoneTests/testEmpty.1.png
        """)
    #expect(linked.owners == ["testOld.1.png": "orphan", "testEmpty.1.png": "orphan"])
  }

  @Test func withNoLivingNeighbourAHelpersImagesAreUnknown() throws {
    let linked = try Linked(tagTests("func testNew() { check(Tag()) }") + "\(tagSnapshots)/testOld.1.png")
    #expect(linked.owners == ["testOld.1.png": "unknown"])
  }

  @Test(arguments: [
    "func FLAKY_testDark() {}", "func x_testDark() {}", "func disabledTestDark() {}", "func skip_Dark() {}",
    "// func testDark() {\n// }", "/*\nfunc testDark() {}\n*/",
  ])
  func aSwitchedOffTestKeepsItsImages(test: String) throws {
    let linked = try Linked(tagTests(plainTest("testNew") + "\n" + test) + "\(tagSnapshots)/{testNew,testDark}.1.png")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", "testDark.1.png": "disabled"])
    #expect(linked.findings.map(\.severity) == [.info])
  }

  @Test func aFolderWhoseFileIsGoneIsDead() throws {
    let linked = try Linked(
      tagTests(plainTest("testNew"))
        + "\(tagSnapshots)/testNew.1.png\n//- Tests/__Snapshots__/OldTests/{testA.1,icon.bin}.png")
    #expect(linked.owners == ["testNew.1.png": "Tag/New", "testA.1.png": "orphan", "icon.bin.png": "orphan"])
  }

  @Test(arguments: [
    ("Tests/__Snapshots__/OldTests", "//- Tests/OldTests.m"),
    ("Tests/__Snapshots__/OldTests", "//- Elsewhere/OldTests.swift\nlet x = 1"),
    ("Tests/__Snapshots__/GeneratedTests", ""),
    ("Store/__Snapshots__/OldTests", ""),
    (
      "Tests/__Snapshots__/OldTests",
      "//- Tests/Other.swift\nimport XCTest\nclass O: XCTestCase { func testA() { check(A()) } }"
    ),
    (
      "Tests/__Snapshots__/OldTests",
      "//- Tests/Paths.swift\nimport SnapshotTesting\nfunc f() { use(\"__Snapshots__/OldTests\") }"
    ),
  ])
  func aFolderThatSomethingMayStillWriteIsUnknown(folder: String, other: String) throws {
    let linked = try Linked(
      tagTests(plainTest("testNew")) + "\(tagSnapshots)/testNew.1.png\n//- \(folder)/testA.1.png\n" + other)
    #expect(linked.owners == ["testNew.1.png": "Tag/New", "testA.1.png": "unknown"])
  }

  @Test func aSwiftClassCanBeGoneAndAnObjectiveCOneCannot() throws {
    let linked = try Linked(
      classTests("func testNew() { FBSnapshotVerifyView(Tag()) }") + """
        \(classFolder)TagTests/{testNew,testOld}@2x.png
        \(classFolder)GoneTests/testGone@2x.png
        //- Ref/ReferenceImages_64/LegacyTests/testLegacy@2x.png
        //- Tests/Legacy.m
        """)
    #expect(
      linked.owners == [
        "testNew@2x.png": "Tag/New", "testOld@2x.png": "orphan", "testGone@2x.png": "orphan",
        "testLegacy@2x.png": "unknown",
      ])
  }

  @Test func aSuperclassFromADependencyMayBringTests() throws {
    let linked = try Linked(
      classTests("func testNew() { FBSnapshotVerifyView(Tag()) }", base: "KitTestCase")
        + "\(classFolder)TagTests/{testNew,testOld}@2x.png")
    #expect(linked.owners == ["testNew@2x.png": "Tag/New", "testOld@2x.png": "unknown"])
  }

  @Test(arguments: [
    ("", "orphan"), ("addMoreExamples()", "unknown"), (#"let more = all.map { it("is \($0)") {} }"#, "unknown"),
  ])
  func aQuickExampleCanBeGone(statement: String, fate: String) throws {
    let linked = try Linked(
      """
      //- Tests/TagSpec.swift
      import Quick
      class TagSpec: QuickSpec { override class func spec() {
        it("is red") { expect(Tag()) == snapshot() }
        \(statement)
      } }
      //- Tests/ReferenceImages/TagSpec/{is_red,is_blue}@2x.png
      """)
    #expect(linked.owners == ["is_red@2x.png": "Tag/Is red", "is_blue@2x.png": fate])
  }

  @Test func aScaleThatFewStoriesAlsoHaveIsStale() throws {
    let stories = ["A", "B", "C"].map { "static func story_\($0)() -> UIView { Tag() }" }.joined(separator: "\n")
    let project =
      "//- App/T.swift\nclass TagStories {\n\(stories)\n}\n\(classFolder)TagTests/test_{A,B,C}__default@2x.png\n"
    let linked = try Linked(project + "\(classFolder)TagTests/test_{A,B}__default@3x.png")
    #expect(linked.problems == ["snapshot-stale test_A__default@3x.png", "snapshot-stale test_B__default@3x.png"])
    let twoDevices = try Linked(project + "\(classFolder)TagTests/test_{A,B,C}__default@3x.png")
    #expect(twoDevices.labels("Tag/A") == ["default @2x", "default @3x"])
    #expect(twoDevices.problems == [])
  }
}

@Suite struct MissingImageTests {
  @Test(arguments: [
    (plainTest("testB"), "testB.1.png"),
    (#"func testB() { assertSnapshot(of: Tag(), as: .image, named: "Sold out") }"#, "testB.Sold-out.png"),
    ("func testB() { assertSnapshot(of: Tag(), as: .imageHEIC) }", "testB.1.heic"),
  ])
  func aTestThatPlainlyRecordsNamesItsFile(test: String, file: String) throws {
    let linked = try Linked(tagTests(plainTest("testA") + "\n" + test) + "\(tagSnapshots)/testA.1.png")
    #expect(linked.problems == ["snapshot-missing TagTests.swift:4"])
    #expect(linked.missingFiles == [file])
  }

  @Test func aHelpersNameIsLearntFromTheNeighbours() throws {
    let tests = ["A", "B", "C"].map { "func test\($0)() { checkSnapshot(Tag()) }" }.joined(separator: "\n")
    let linked = try Linked(tagTests(tests) + "\(tagSnapshots)/test{A,B}-iPad.1.png")
    #expect(linked.missingFiles == ["testC-iPad.1.png"])
    let withText = try Linked(tagTests(tests) + "\(tagSnapshots)/test{A-iPad.1.png,B-iPad.1.png,C-iPad.1.txt}")
    #expect(withText.missingFiles == [])
  }

  @Test func aMethodThatThrowsIsLookedForByItsSelector() throws {
    let linked = try Linked(
      classTests("func testA() { FBSnapshotVerifyView(Tag()) }\nfunc testB() throws { FBSnapshotVerifyView(Tag()) }")
        + "\(classFolder)TagTests/testA@3x.png")
    #expect(linked.missingFiles == ["testBAndReturnError_@3x.png"])
  }

  @Test func aNewFileBesideRecordedOnesLacksItsFolder() throws {
    let new = "//- Tests/PillTests.swift\nimport SnapshotTesting\nclass PillTests: XCTestCase { \(plainTest("testA")) }"
    let linked = try Linked(tagTests(plainTest("testA")) + "\(tagSnapshots)/testA.1.png\n" + new)
    #expect(linked.problems == ["snapshot-missing PillTests.swift:2"])
  }

  // Swift 6.0 crashes on an interpolation inside the attribute.
  private static let testsThatMayRecordNothing = [
    ("func testB() { assertSnapshot(of: Tag(), as: .json) }", ""), ("private " + plainTest("testB"), ""),
    ("@available(iOS 26, *) " + plainTest("testB"), ""),
    ("func testB() throws { try skipUnlessTablet()\nassertSnapshot(of: Tag(), as: .image) }", ""),
    ("func testB() { guard isNew else { return }\nassertSnapshot(of: Tag(), as: .image) }", ""),
    ("func testB() { if isNew { assertSnapshot(of: Tag(), as: .image) } }", ""),
    ("func testB() throws { try XCTSkipIf(isOld)\nassertSnapshot(of: Tag(), as: .image) }", ""),
    ("#if os(macOS)\n\(plainTest("testB"))\n#endif", ""),
    (plainTest("testB"), #"//- All.xctestplan\#n{"skippedTests": ["TagTests\/testB()"]}"#),
    (plainTest("testB"), #"//- A.xcscheme\#n<SkippedTests><Test Identifier = "TagTests"/></SkippedTests>"#),
    (plainTest("testB"), #"//- Project.swift\#nlet plan = Plan(skippedTests: ["TagTests/testB()"])"#),
  ]

  @Test(arguments: testsThatMayRecordNothing)
  func aTestThatMayRecordNothingMissesNothing(test: String, plan: String) throws {
    let linked = try Linked(tagTests(plainTest("testA") + "\n" + test) + "\(tagSnapshots)/testA.1.png\n" + plan)
    #expect(linked.owners == ["testA.1.png": "Tag/A"])
    #expect(linked.problems == [])
  }

  @Test func anOlderSystemsFolderNeedNotHaveNewTests() throws {
    let linked = try Linked(
      tagTests(plainTest("testA") + "\n" + plainTest("testB"))
        + "//- Tests/__Snapshots__/{17,18}/TagTests/testA.1.png\n//- Tests/__Snapshots__/18/TagTests/testB.1.png")
    #expect(linked.variants("Tag/A") == ["17", "18"])
    #expect(linked.problems == [])
  }

  @Test(arguments: [("Cart", 2), ("Search", 0)])
  func storiesOfOneNameClashOnlyInOneModule(secondTarget: String, duplicates: Int) throws {
    let scenario = #"playbook.addScenarios(of: "Tag") { Scenario("Sold", layout: .fill) { Tag() } }"#
    let linked = try Linked("//- Sources/{Cart/A,\(secondTarget)/B}.swift\nimport Playbook\nfunc add() { \(scenario) }")
    #expect(linked.index.stories.map(\.title) == ["Tag/Sold", "Tag/Sold"])
    #expect(linked.findings.count { $0.code == .storyDuplicate } == duplicates)
  }
}
