import Basics
import Testing

@testable import StoryIndex

@Suite struct ImageToTestTests {
  @Test func aTestThatRendersNoStoryIsOne() throws {
    let linked = try Linked(
      tagTests(plainTest("testSoldOut") + "\nfunc testSums() {}") + "\(tagSnapshots)/testSoldOut.1.png")
    let story = try #require(linked.index.stories.only)
    #expect(story.kind == .test)
    #expect(story.title == "Tag/Sold out")
    #expect(story.container == "TagTests")
    #expect(story.id == "Tests/TagTests.swift#TagTests/testSoldOut")
    #expect(linked.snippet("Tag/Sold out") == "assertSnapshot(of: Tag(), as: .image)")
    #expect(linked.variants("Tag/Sold out") == ["default"])
  }

  @Test(arguments: [
    ("testTag-iPad-en.1.png", "iPad-en"), ("iOS17-testTag.1.png", "iOS17"), ("testTag.dark.png", "dark"),
    ("testTag_iOS-17.png", "iOS-17"), ("testTag-iPad.wide.png", "iPad.wide"), ("tag.1.png", "default"),
    ("TESTTAG.2.png", "2"), ("testTag.1.heic", "default"),
  ])
  func aHelperElsewhereMayDecorateTheName(image: String, variant: String) throws {
    let linked = try Linked(
      tagTests("func testTag() { show(Tag()) }\nfunc testTagDark() { show(Tag()) }") + "\(tagSnapshots)/\(image)")
    #expect(linked.owners == [image: "Tag/Tag"])
    #expect(linked.variants("Tag/Tag") == [variant])
  }

  @Test func aFileNeedsNoWordOfSnapshots() throws {
    let linked = try Linked(
      "//- Tests/TagTests.swift\nclass TagTests: BaseTests { func testNew() { look(Tag()) } }\n\(tagSnapshots)/testNew.1.png"
    )
    #expect(linked.owners == ["testNew.1.png": "Tag/New"])
  }

  @Test func swiftTestingNamesHaveLabelsAndNoPrefix() throws {
    let linked = try Linked(
      """
      //- Tests/Tag+Look.test.swift
      import Testing
      struct TagLookTests {
        @Test(arguments: all) func tag(size: Int, dark: Bool) { check(Tag()) }
        @Test("None left") func soldOut() { check(Tag()) }
        @Test func `is café`() { check(Tag()) }
      }
      //- Tests/__Snapshots__/Tag+Look.test/{tag-size-dark.1,soldOut.1,is-cafe\u{301}.1}.png
      """)
    #expect(linked.index.stories.map(\.title) == ["TagLook/Tag", "TagLook/None left", "TagLook/Is café"])
  }

  @Test(arguments: [
    ("Tests/__Snapshots__x86__/TagTests", "x86"), ("Tests/.__snapshots__/TagTests", "default"),
    ("Tests/__Snapshots__/18.2/TagTests", "18.2"), ("Tests/__Snapshots__/TagTests/iPad/fr", "iPad-fr"),
    ("ci_scripts/__Snapshots__/Tests/TagTests", "default"), ("Tests/snapshots", "default"),
    ("Fixtures/Pictures/TagTests", "default"), ("Tests/__snapshots__/tagtests", "default"),
  ])
  func aFolderMayHaveAnotherRootOrMoreLevels(folder: String, variant: String) throws {
    let linked = try Linked(tagTests("func testNew() { check(Tag()) }") + "//- \(folder)/testNew.1.png")
    #expect(linked.variants("Tag/New") == [variant])
  }

  @Test func aTypesNameInFrontIsNoTestAndANestedSuiteKeepsItsComponent() throws {
    let linked = try Linked(
      """
      //- Tests/TagTests.swift
      import Testing
      struct TagTests {
        @Test func tag() { check(Tag()) }
        struct InTheDark { @Test func sale() { check(Tag()) } }
      }
      \(tagSnapshots)/Tag-{tag,sale}.1.png
      """)
    #expect(linked.owners == ["Tag-tag.1.png": "Tag/Tag", "Tag-sale.1.png": "Tag/In the dark: Sale"])
  }

  @Test func aLevelMayNameTheFunction() throws {
    let linked = try Linked(
      tagTests("func test_set() { check(Tag()) }")
        + "//- Tests/Snapshot Results/TagTests.swift/All/test_set()/Images/{on,off}.png")
    #expect(linked.variants("Tag/Set") == ["off", "on"])
  }

  @Test(arguments: [
    "Tests/FailureDiffs/TagTests/testNew.1.png", "ci_scripts/__Snapshots__/TagTests/testNew.2.png",
    "Tests/Resources/testNew.png",
  ])
  func copiesAndInputsAreNobodys(image: String) throws {
    let linked = try Linked(tagTests(plainTest("testNew")) + "\(tagSnapshots)/testNew.1.png\n//- \(image)")
    #expect(linked.story("Tag/New")?.snapshots.map(\.path) == ["Tests/__Snapshots__/TagTests/testNew.1.png"])
    #expect(linked.problems == [])
  }

  @Test func aClassFolderGoesByTheLongestSelector() throws {
    let linked = try Linked(
      """
      //- Tests/Any.swift
      import XCTest
      class TagTests: FBSnapshotTestCase {
        func testA() { FBSnapshotVerifyView(Tag(), identifier: "wide") }
        func testA_big() { FBSnapshotVerifyView(Tag()) }
        func testB() throws { FBSnapshotVerifyView(Tag()) }
        @MainActor func testC() async throws { FBSnapshotVerifyView(TagStories.story_C()) }
      }
      class DarkTagTests: TagTests {}
      //- App/TagStories.swift
      class TagStories { static func story_C() -> UIView { Tag() } }
      //- Ref/ReferenceImages/_64/Shop.TagTests/{testA_wide,testA_big_17_2,testBAndReturnError_,testCWithCompletionHandler_}@3x.png
      //- Ref/ReferenceImages/_64/Shop.DarkTagTests/testA_big@2x.png
      """)
    #expect(
      linked.owners == [
        "testA_wide@3x.png": "Tag/A", "testA_big_17_2@3x.png": "Tag/A big", "testBAndReturnError_@3x.png": "Tag/B",
        "testCWithCompletionHandler_@3x.png": "Tag/C", "testA_big@2x.png": "Tag/A big",
      ])
  }

  @Test func namesakeClassesGoByTheirModule() throws {
    let test = "import XCTest\nclass TagTests: FBSnapshotTestCase { func testA() { FBSnapshotVerifyView(Tag()) } }"
    let linked = try Linked(
      "//- {CartTests,ShopTests}/Tag.swift\n\(test)\n//- ReferenceImages_64/ShopTests.TagTests/testA@2x.png")
    #expect(linked.index.stories.map(\.path) == ["ShopTests/Tag.swift"])
  }

  @Test func quickJoinsTheLabelsAroundAnExample() throws {
    let linked = try Linked(
      #"""
      //- Tests/TagSpec.swift
      import Quick
      class TagSpec: QuickSpec {
        override class func spec() {
          describe("a tag") {
            it("is red") { expect(Tag()).to(haveValidSnapshot()) }
            it("is grey") { expect(Tag()) == snapshot("sold out") }
            context("in a row") { itBehavesLike("a label") { [:] } }
            for size in sizes { it("has size \(size)") { expect(Tag()) == snapshot() } }
          }
        }
      }
      //- Tests/ReferenceImages/TagSpec/{a_tag_is_red_iPhone,a_tag__is_red_iPad,sold_out,a_tag__in_a_row__a_label__wraps,a_tag__has_size_9}@2x.png
      """#)
    #expect(linked.variants("Tag/A tag, is red") == ["iPhone", "iPad"])
    #expect(linked.variants("Tag/A tag, is grey") == ["default"])
    #expect(linked.variants("Tag/A tag, in a row, a label") == ["wraps"])
    #expect(linked.variants("Tag/A tag, has size *") == ["9"])
    #expect(linked.snippet("Tag/A tag, is red") == "expect(Tag()).to(haveValidSnapshot())")
  }

  @Test(arguments: [
    (#"check(Tag(), testName: "pill")"#, "pill.1.png"), (#"check(Tag(), named: "TAG_dark")"#, "TAG_dark.png"),
    (#"for n in all { write(Tag(), named: "tag-\(n)") }"#, "tag-long.png"),
    (#"let name = "pill"; assertSnapshot(of: Tag(), as: .image, testName: name)"#, "pill.1.png"),
  ])
  func aLiteralMayBeTheName(body: String, image: String) throws {
    let linked = try Linked(
      tagTests("func testLook() { \(body) }\n\(plainTest("testNew"))") + "\(tagSnapshots)/{\(image),testNew.1.png}")
    #expect(linked.owners[image] == "Tag/Look")
    #expect(linked.problems == [])
  }

  @Test func computedNamesBelongToOneDynamicStory() throws {
    let call = "for look in all { check(Tag(), testName: look.name()) }"
    let images = "\(tagSnapshots)/test{1-small,2-large}.1.png"
    let one = try Linked(tagTests("func test() { \(call) }") + images)
    #expect(Set(one.owners.values) == ["Tag/Test*"])
    #expect(one.labels("Tag/Test") == ["test1-small", "test2-large"])
    let several = try Linked(tagTests("func testA() { \(call) }\nfunc testB() { \(call) }") + images)
    #expect(Set(several.owners.values) == ["Tag/Snapshots*"])
  }

  @Test func aHelperThatKeepsItsOwnNameWritesForItsCaller() throws {
    let helper = "func checkTag(size: Int) { assertSnapshot(of: Tag(), as: .image) }"
    let linked = try Linked(
      tagTests("func testSizes() { checkTag(size: 1) }\n\(helper)") + "\(tagSnapshots)/checkTag-size.1.png")
    #expect(linked.owners == ["checkTag-size.1.png": "Tag/Sizes*"])
  }

  @Test func aHelperThatKeepsItsOwnFileGathersItsCallersImages() throws {
    let linked = try Linked(
      """
      //- Tests/Support.swift
      import SnapshotTesting
      func check(_ view: some View, name: String = #function) { assertSnapshot(of: view, as: .image, testName: name) }
      \(tagTests("func testNew() { check(Tag()) }"))
      //- Tests/__Snapshots__/Support/testNew.1.png
      """)
    #expect(linked.owners == ["testNew.1.png": "Tag/New"])
  }

  @Test(arguments: [
    ("testSoldOut", "Sold out"), ("test_sold_out", "Sold out"), ("testURLCard_iPad2", "URL card iPad 2"),
    ("test", "Test"), ("iPhoneLayout", "iPhone layout"), ("is sold out", "Is sold out"),
  ])
  func aTestsNameIsMadeReadable(name: String, readable: String) { #expect(name.readableTestName == readable) }

  @Test(arguments: [
    "TagTests", "Tag_Tests", "TagSnapshotTests", "TagSpec", "Tag+Dark+Tests", "TagSnapshot.test", "TestTag",
    "TagUITests",
  ])
  func theComponentIsTheNameWithoutItsTestWords(name: String) { #expect(name.testedName == "Tag") }
}
