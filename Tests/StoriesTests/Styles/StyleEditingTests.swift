import Basics
import StoryProtocol
import Testing

@Suite struct StyleEditingTests {
  @Test func aHoverFollowsGroupsFromOtherFiles() throws {
    let workspace = try Fixture(
      stylist("price", "row/price", "cart/row/price", "@night/cart/row/price") + """
        //- Row.swift
        struct Row: View {
          var body: some View { StyledGroup("row") { label } }
          var label: some View { Text("9").style("pr‸ice") }
        }
        struct Unused: View { var body: some View { StylableGroup("row") { Text("9").style("pr‸ice") }.style("pr‸ice") } }
        //- Cart.swift
        struct Cart: View { var body: some View { StylableGroup("cart") { VStack { Row() } } } }
        """)
    let hovers = try workspace.hovers()
    #expect(
      hovers[0] == """
        cart/row/price · style

        Gets cart/row/price · Styles.swift:6

            $0.tag(2)

        - beats row/price · Styles.swift:5
        - beats price · Styles.swift:4
        - under night: @night/cart/row/price · Styles.swift:7
        """)
    #expect(hovers[1]?.hasPrefix("row/price · style") == true)
    #expect(hovers[1]?.includes("depends") == true)
    #expect(hovers[2]?.hasPrefix("price · style") == true)
    #expect(try workspace.jumps() == [["Styles.swift:6", "Styles.swift:7"], ["Styles.swift:5"], ["Styles.swift:4"]])
  }

  @Test func containersConstantsAndTheUIKitTableAreRead() throws {
    let workspace = try Fixture(
      """
      //- A.swift
      import StylableSwiftUI
      extension StylistIdentifier { static let title: StylistIdentifier = "card/title" }
      struct Cards: StyleContainer { let styles = [Stylist.Style("card/ti‸tle", apply: Style.unstyled)] }
      func make() { let s = Stylist(); s.addStyles(Cards()); container.addProperty(identifier: "card/title", properties: [.kerning(1)]) }
      let a = Text("").style(.ti‸tle)
      let b = Stylable(StylistIdentifier(token: "ti‸tle", path: "card")) { Text("") }
      let c = container.kerning(for: "card/ti‸tle")
      let d = Text("").style(Text.self) { $0 }.style("‸")
      """)
    #expect(try workspace.jumps().prefix(4) == [[], ["A.swift:3"], ["A.swift:3"], ["A.swift:4"]])
    #expect(try workspace.jumps("textDocument/references")[0] == ["A.swift:5", "A.swift:6"])
    #expect(
      try workspace.atCursors("textDocument/completion")[4].elements.map { $0["label"] } == ["card/title", "title"])
    #expect(try workspace.findings() == [])
  }

  @Test func anImageHoverShowsTheNamesTriedAndThePicture() throws {
    let workspace = try Fixture(
      stylist("@night/a") + """
        //- A.swift
        let a = StylableGroup("cart/row") { StylableImage("b‸in"); StylableImage("bni"); StylableImage("x", bundle: kit) }
        //- Assets.xcassets/{row_bin,bin,night_row_bin}.imageset/a@3x.png
        """)
    let hover = try #require(try workspace.startShowingImages().hovers()[0])
    #expect(hover.includes("![row_bin](data:"))
    #expect(hover.includes("- under `night`: `night_row_bin`"))
    #expect(hover.includes("- `cart_row_bin`\n- `row_bin` (found)\n- `cart_bin`\n- `bin`"))
    #expect(
      try workspace.check().map { "\($0.code) \($0.message.hasSuffix("Did you mean `bin`?"))" } == [
        "image-missing true"
      ])
  }

  @Test func aStoryListsItsOwnStylistsStyles() throws {
    let workspace = try Fixture(
      stylist("app") + """
        //- A.swift
        func story_‸Own() -> some View {
          let stylist = Stylist()
          stylist.addStyle(identifier: "app") { $0.mine() }
          return Text("").style("a‸pp").environmentObject(stylist)
        }
        func story_‸Shared() -> some View { Row().environmentObject(make()) }
        """)
    #expect(
      try workspace.hovers().map { $0?.lines.last } == ["- app · A.swift:3", "    $0.mine()", "- app · Styles.swift:4"])
    #expect(try workspace.findings() == [])
  }
}
