import Basics
import StoryProtocol
import Testing

@Suite struct StoryTests {
  @Test func functionsWithABodyAreStoriesWhereverTheyAre() throws {
    let workspace = try Fixture(
      #"""
      //- UI/BadgeStories.swift
      func story_Top() -> some View { Badge() }
      protocol Lister { static func story_Required() -> UIView }
      class TagStories: Base {
        // static func story_Old() -> UIView { Tag() }
        let text = "func story_Quoted() {}"
        @objc static func story_SoldOut() -> UILabel { Tag(count: 0) }
        func `story_two words`() {}
        func history_Of() {}
        #if os(iOS)
        static func story_Phone() -> UIView { Tag() }
        #else
        static func story_Mac() -> NSView { Tag() }
        #endif
      }
      extension Shop.TagStories { static func story_More() -> UIView { Tag() } }
      """#)
    #expect(
      try workspace.titles() == ["Badge/Top", "Tag/SoldOut", "Tag/two words", "Tag/Phone", "Tag/Mac", "Tag/More"])
  }

  @Test(arguments: ["\n", "\r\n"])
  func aStoryHasRangesDocumentationAndADedentedSnippet(lineEnd: String) throws {
    let source = """
      enum TagStories {
        /// None left.
        ///
        /// Really.
        @objc static func story_SoldOut() -> UIView {
          // Red.
          if a {
            b()
          }

          return Tag()
        }
      }
      """
    let workspace = try Fixture()
    try workspace.write(byteOrderMark + source.replacingAll("\n", with: lineEnd).utf8, to: "A.swift")
    let story = try workspace.show("SoldOut")
    #expect(story.details?.snippet == "// Red.\nif a {\n  b()\n}\n\nreturn Tag()")
    #expect(story.details?.documentation == "None left.\n\nReally.")
    #expect(story.location.range == LSPRange(start: .init(line: 4, character: 2), end: .init(line: 11, character: 3)))
    #expect(story.selectionRange.start == Position(line: 4, character: 20))
    #expect((story.id, story.kind, story.container) == ("A.swift#Tag/SoldOut", "function", "TagStories"))
  }

  @Test func aHalfTypedStoryDoesNotTakeTheNextOnesAway() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      class TagStories {
        static func story_A() -> UIView {
          Tag(title: "open
        static func story_B() -> UIView {
          if x {
        }
        static func story_C() -> UIView { Tag() }
      }
      #Preview("D") {
        VStack {
      #Preview("E") { Tag() }
      """)
    #expect(try workspace.titles() == ["Tag/A", "Tag/B", "Tag/C", "A/D", "A/E"])
  }

  @Test func everyFormOfTheMacroIsOneStory() throws {
    let workspace = try Fixture(
      #"""
      //- Tag.swift
      #Preview { Tag() }
      #Preview("Sold \"out\"", body: { Tag(n: 0) })
      @available(iOS 17, *) #Preview("Wide", traits: .landscapeLeft, .fixedLayout(width: 9, height: 9)) { Tag() }
      #Preview(traits: .modifier(Named("no"))) { @Previewable @State var n = 0; Tag(n: n) }
      #Preview(as: .systemSmall) { Clock() } timeline: {
        Entry()
      }
      #Preview(title) { Tag() }
      let text = """
        #Preview { Quoted() }
        """
      """#)
    #expect(
      try workspace.titles() == [
        "Tag/Preview", "Tag/Sold \"out\"", "Tag/Wide", "Tag/Preview 2", "Tag/Preview 3", "Tag/title*",
      ])
    #expect(try workspace.show("Preview 3").location.range.end.line == 6)
    #expect(try workspace.show("Sold \"out\"").details?.snippet == "Tag(n: 0)")
  }

  @Test func aProviderHasAStoryForEachTopLevelView() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      struct Tag_Previews: PreviewProvider {
        static var previews: some View {
          let count = 0
          Tag()
          Group {
            Tag(n: count)
              .previewDisplayName("Sold out")
            if flag { Tag().previewDisplayName("Flagged") }
          }
          VStack { Tag().previewDisplayName("Ignored"); Tag() }
          ForEach(sizes) { Tag(size: $0) }
        }
      }
      struct Card_Previews: PreviewProvider {
        static var previews: some View { states.padding() }
        @ViewBuilder static var states: some View {
          Card().previewDisplayName("A")
          Card().previewDisplayName("B")
        }
      }
      struct Heir_Previews: PreviewProvider, Inherited {}
      """)
    #expect(
      try workspace.titles() == [
        "Tag/Preview", "Tag/Sold out", "Tag/Flagged", "Tag/Preview 2", "Tag/Preview 3*", "Card/A", "Card/B",
        "Heir/Preview*",
      ])
    #expect(try workspace.show("Sold out").details?.snippet == "Tag(n: count)\n  .previewDisplayName(\"Sold out\")")
  }

  @Test func aProviderProtocolMayBeDeclaredInAnotherFileAndChange() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      struct Tag_Previews: Shown { static var previews: some View { Tag() } }
      //- B.swift
      protocol Shown: Listed {}
      //- C.swift
      protocol Listed: SwiftUI.PreviewProvider {}
      """)
    #expect(try workspace.titles() == ["Tag/Preview"])
    try workspace.open("C.swift", "protocol Listed {}")
    #expect(try workspace.titles() == [])
    try workspace.close("C.swift")
    #expect(try workspace.titles() == ["Tag/Preview"])
  }

  @Test func aProviderThatReplaysFunctionStoriesAddsNone() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      class TagStories: DynamicComponentStories { @objc static func story_A() -> UIView { Tag() } }
      struct Tag_Previews: PreviewProvider { static var previews: some View { TagStories().swiftUIPreviews } }
      """)
    #expect(try workspace.titles() == ["Tag/A"])
  }

  @Test func idsSurviveEditsElsewhere() throws {
    let workspace = try Fixture("//- A.swift\n#Preview { A() }\n#Preview(\"B\") { B() }")
    let ids = try workspace.stories().map(\.id)
    try workspace.open("A.swift")
    try workspace.edit("A.swift", (0, 0), (0, 0), "import SwiftUI\n#Preview(\"New\") { C() }\n")
    #expect(try workspace.stories().dropFirst().map(\.id) == ids)
  }
}
