import Basics
import Testing

private let providers = """
  //- App/A.swift
  struct Card_Previews: PreviewProvider { static var previews: some View { Card().previewDisplayName("Wide") } }
  struct Tag_Previews: PreviewProvider { static var previews: some View { Tag().previewDisplayName("New") } }

  """

@Suite struct TestToStoryTests {
  @Test func whatATestDrawsBesidesAStoryIsItsOwn() throws {
    let body = "assertSnapshot(of: Card_Previews.previews, as: .image)\nassertSnapshot(of: Chart(), as: .image)"
    let linked = try Linked(
      providers + tagTests("func testBoth() {\n\(body)\n}") + "\(tagSnapshots)/testBoth.{1,2}.png")
    #expect(linked.owners == ["testBoth.1.png": "Card/Wide", "testBoth.2.png": "Tag/Both"])
  }

  @Test func aHelperTakesANumberOfTheCounter() throws {
    let body = "inTheDark(Tag_Previews.previews)\nassertSnapshot(of: Card_Previews.previews, as: .image)"
    let linked = try Linked(
      providers + tagTests("func testBoth() {\n\(body)\n}") + "\(tagSnapshots)/testBoth.{1,2}.png")
    #expect(linked.owners == ["testBoth.1.png": "Tag/New", "testBoth.2.png": "Card/Wide"])
  }

  @Test(arguments: [("Tests/__Snapshots__", "Card/Wide"), ("ci_scripts/__Snapshots__", "Tag/New")])
  func theCounterIsKeptForEachFolder(root: String, owner: String) throws {
    let body = """
      _ = verifySnapshot(of: Tag_Previews.previews, as: .image, snapshotDirectory: far)
      assertSnapshot(of: Card_Previews.previews, as: .image)
      """
    let linked = try Linked(
      providers + tagTests("func testBoth() {\n\(body)\n}") + "//- \(root)/TagTests/testBoth.1.png")
    #expect(linked.owners == ["testBoth.1.png": owner])
    #expect(linked.problems == [])
  }

  @Test func aLiteralNameLeadsThroughAHelperToTheStory() throws {
    let test = #"func testTag() { check(Tag_Previews.previews, testName: "testTagDark") }"#
    let linked = try Linked(providers + tagTests(test) + "\(tagSnapshots)/testTagDark.1.png")
    #expect(linked.owners == ["testTagDark.1.png": "Tag/New"])
  }

  @Test(arguments: ["Tag_Previews.small", "Self.small", "small"])
  func aStoryThatForwardsHasTheMembersBody(member: String) throws {
    let linked = try Linked(
      """
      //- App/Tag.swift
      struct Tag_Previews: PreviewProvider {
        static var previews: some View { \(member) }
        static var small: some View { Tag(size: 1).previewDisplayName("Small") }
      }
      #Preview("Again") { Tag_Previews.small }
      \(tagTests(plainTest("testSmall", "Tag_Previews.small")))
      \(tagSnapshots)/testSmall.1.png
      """)
    #expect(linked.owners == ["testSmall.1.png": "Tag/Small"])
    #expect(linked.snippet("Tag/Small") == #"Tag(size: 1).previewDisplayName("Small")"#)
    #expect(linked.snippet("Tag/Again") == linked.snippet("Tag/Small"))
  }

  @Test func labelsComeFromTheTestsAndTheirStrategies() throws {
    let tests = [
      plainTest("testTag_dark", "Tag_Previews.previews"), plainTest("testTag_light", "Tag_Previews.previews"),
      "func testTag() { assertSnapshots(of: Tag_Previews.previews, as: [.landscape, .image(on: .iPadMini)]) }",
    ]
    let linked = try Linked(
      providers + tagTests(tests.joined(separator: "\n"))
        + "\(tagSnapshots)/{testTag_dark.1,testTag_light.1,testTag.1,testTag.2}.png")
    #expect(linked.variants("Tag/New") == ["default", "default", "1", "2"])
    #expect(linked.labels("Tag/New") == ["dark", "light", "landscape", "iPadMini"])
  }

  @Test func aNumberedImageIsLabelledByWhatItDraws() throws {
    let body =
      "assertSnapshot(of: Menu(), as: .image(on: .phone))\nassertSnapshot(of: Sounds(), as: .image(on: .phone))"
    let linked = try Linked(tagTests("func testAll() {\n\(body)\n}") + "\(tagSnapshots)/testAll.{1,2}.png")
    #expect(linked.labels("Tag/All") == ["Menu", "Sounds"])
  }

  @Test func aDynamicStorysLabelsHoldTheNamesThatItSupplied() throws {
    let linked = try Linked(
      """
      //- App/A.swift
      struct Card_Previews: PreviewProvider { static var previews: some View { Card().previewDisplayName("Wide") } }
      struct Tag_Previews: PreviewProvider { static var previews: some View { ForEach(all) { Tag().previewDisplayName($0.name) } } }
      //- Tests/__Snapshots__/All/{card.Wide,tag.Red,tag.Blue}-iPhone.png
      """)
    #expect(linked.index.stories.last?.snapshots.map(\.label) == ["Blue iPhone", "Red iPhone"])
  }

  @Test func aLabelIsNeverAnotherImagesVariant() throws {
    let tests = plainTest("testTag", "Tag_Previews.previews") + "\n" + plainTest("testTagDark", "Tag_Previews.previews")
    let linked = try Linked(providers + tagTests(tests) + "\(tagSnapshots)/{testTag,testTagDark}.1.png")
    let story = try #require(linked.story("Tag/New"))
    #expect(story.snapshots.map(\.label) == ["testTag", "dark"])
    #expect(story.snapshots(named: "testTag").count == 1)
    #expect(story.snapshots(named: "default").count == 2)
  }

  @Test func idsStayApartWhateverTheNamesAre() throws {
    let linked = try Linked(
      "//- A.swift\n" + ["A", "A", "A~2"].map { "#Preview(\"\($0)\") { One() }" }.joined(separator: "\n"))
    #expect(linked.index.stories.map(\.id) == ["A.swift#A/A", "A.swift#A/A~2", "A.swift#A/A~2~2"])
  }

  @Test func aPatternMayHoldAStarAndAnEmptyVariant() throws {
    let linked = try Linked(
      "//- Tag.swift\n#Preview(\"New\") { Tag() }\n//- Shots/17/Tag-New.png\n//- Shots/18/Tag-New-dark.png",
      patterns: ["Shots/*/{component}-{story}{variant}.png"])
    #expect(linked.variants("Tag/New") == ["default", "dark"])
  }
}
