import Basics
import StoryProtocol
import Testing

@testable import StoryIndex

@Suite struct DialectTests {
  @Test(arguments: [
    (
      """
      struct Tags: ComponentStories {
        let componentName = "Price tag"
        var stories: [Story] { [Story(name: "Sold out") { Tag() }, Story(name: "New", makeView: { Tag() })] }
      }
      """, ["Price tag/Sold out", "Price tag/New"]
    ),
    (
      #"""
      book.addScenarios(of: "Tag") {
        Scenario("Sold out", layout: .compressed) { context in Tag() }
        for n in 0..<3 { Scenario("Count \(n)", layout: .fill) { Tag(n) } }
      }
      book.scenarios(of: "Card").add(Scenario("A", layout: .fill) { Card() }).add(Scenario("B", layout: .fill) { Card() })
      """#, ["Tag/Sold out", #"Tag/Count \(n)*"#, "Card/A", "Card/B"]
    ),
    (
      """
      import StorybookKit
      let book = Book(title: "Shop") {
        BookPage(title: "Tag") {
          BookSection(title: "Heading") { BookPreview(title: "Sold out") { _ in Tag() } }
          BookPreview<UILabel> { Tag() }.title("Older")
          BookPush(title: "Pushed") { Tag() }
        }
      }
      #StorybookPage<Card> { BookPreview { _ in Card() } }
      #StorybookPage(title: "Plain") { Text("a") }
      """, ["Tag/Sold out", "Tag/Older", "Tag/Pushed", "Card/Preview", "Plain/Preview"]
    ),
    (
      """
      extension Storybook {
        @objc static let tag = StorybookPage(
          folder: "/Shop/Tag", views: [Tag().storybookTitle("Sold out"), StorybookView(title: "New", view: Tag())])
        @objc static let card = StorybookPage(title: "Card", view: Card())
      }
      """, ["Shop/Tag/Sold out", "Shop/Tag/New", "Uncategorized/Card/Card"]
    ),
    (
      """
      import SwiftBook
      let book = SwiftBook([("Tag", AnyView(TagPage()))])
      struct TagPage: View {
        var body: some View { H1("Tags"); Component { Tag() }; Bookable(title: "Sold out", detail: nil) { Tag() } }
      }
      """, ["Tag/Preview", "Tag/Sold out"]
    ),
    (
      """
      struct Tag_Previews: PreviewProvider {
        static var previews: some View { snapshots.previews }
        static var snapshots: PreviewSnapshots<Int> {
          PreviewSnapshots(configurations: [.init(name: "Sold out", state: 0), .init(name: "One", state: 1)], configure: { Tag(n: $0) })
        }
      }
      """, ["Tag/Sold out", "Tag/One"]
    ),
    (
      """
      struct Tag_Previews: PrefireProvider {
        static var previews: some View { Tag().previewUserStory("Checkout").previewState("Loading") }
      }
      """, ["Tag/Preview"]
    ),
    (
      """
      struct Story { let name: String }
      let all = [Story(name: "News") { 1 }, Scenario("Best case", odds: 3) { 2 }, Component { 3 }]
      let page = BookPage(number: 3) { BookPreview(title: "Chapter") { 4 } }
      """, []
    ),
  ])
  func eachLibraryIsRead(source: String, titles: [String]) throws {
    #expect(try Fixture("//- A.swift\n" + source).titles() == titles)
  }

  @Test func whatIsSearchedForIsAPartOfEachMarkersWord() {
    let settings = DialectSettings(functionPrefixes: ["story_"], providerProtocols: ["PreviewProvider"])
    for marker in Topics.markerTable(for: settings).flatMap(\.markers) {
      #expect(marker.word.includes(marker.searchedPart), "\(marker.word)")
    }
  }

  @Test func repeatsAreDuplicatesOnlyWhereTheyMeet() throws {
    let workspace = try Fixture(
      """
      //- App/A.swift
      book.addScenarios(of: "Tag") { Scenario("A", layout: .fill) { Tag() } }
      func one() -> Scenario { Scenario("Loose", layout: .fill) { Tag() } }
      func two() -> Scenario { Scenario("Loose", layout: .fill) { Tag() } }
      #if os(iOS)
      #Preview("Same") { Tag() }
      #else
      #Preview("Same") { Tag() }
      #endif
      //- App/B.swift
      book.addScenarios(of: "Tag") { Scenario("A", layout: .fill) { Tag() } }
      """)
    #expect(try workspace.findings() == ["story-duplicate A.swift:1", "story-duplicate B.swift:1"])
    #expect(try workspace.check().map { $0.related.map(\.path) } == [["App/B.swift"], ["App/A.swift"]])
    #expect(try Set(workspace.stories().map(\.id)).count == 6)
  }

  @Test func whatNativeBookPassesOverIsReported() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      class TagStories: DynamicComponentStories {
        @objc static func story_Seen() -> UIView { Tag() }
        static func story_NoObjC() -> UIView { Tag() }
        @objc func story_Instance() -> UIView { Tag() }
        // stories-lsp:ignore story-skipped -- on purpose
        static func story_Silenced() -> UIView { Tag() }
        static func story_Trailing() -> UIView { Tag() }  // stories-lsp:ignore story-skipped
      }
      enum CardStories { static func story_Plain() -> UIView { Card() } }
      """)
    #expect(try workspace.findings() == ["story-skipped A.swift:3", "story-skipped A.swift:4"])
  }
}
