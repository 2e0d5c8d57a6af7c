import Basics
import StoryProtocol
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon
@testable import StoryIndex
@testable import Styles

private let cases =
  ((try? JSON(parsing: FileSystem.read(projectRoot + "/Tests/StoriesTests/Styles/cases.json").bytes)) ?? .null).elements

private func stylist(_ styles: String..., wildcards: String? = "false", mode: String = "") -> String {
  stylist(styles: styles, wildcards: wildcards, mode: mode)
}

/// The styles start on line 4.
private func stylist(styles: [String], wildcards: String? = "false", mode: String = "") -> String {
  (wildcards.map { "//- .stories.yaml\nstyles: {wildcards: \($0)}\n" } ?? "") + """
    //- Styles.swift
    import StylableSwiftUI
    func make() -> Stylist {
      let stylist = Stylist(\(mode))
    \(styles.enumerated().map { "  stylist.addStyle(identifier: \"\($1)\") { $0.tag(\($0)) }\n" }.joined())  return stylist
    }

    """
}

extension Fixture {
  fileprivate func winner(_ identifier: String, theme: JSON = .null) throws -> JSON {
    try request("stories/style", ["identifier": identifier.json, "theme": theme])["winner"]
  }
}

@Suite struct StyleRuleTests {
  @Test func theCasesAreAllThere() { #expect(cases.count == 81) }

  @Test(arguments: cases.filter { $0["image"].isNull })
  func theLibrarysOwnWinnerWins(entry: JSON) throws {
    let styles = entry["styles"].elements.map(\.text)
    let workspace = try Fixture(stylist(styles: styles, mode: entry["mode"].string.map { "mode: .\($0)" } ?? ""))
    let winner = try workspace.winner(entry["query"].text, theme: entry["theme"])
    #expect(
      winner["code"].string == entry["winner"].string.flatMap(styles.firstIndex).map { "$0.tag(\($0))" },
      "\(entry["note"].text)")
  }

  @Test(arguments: cases.filter { !$0["image"].isNull })
  func imageNamesAreTriedInTheLibrarysOrder(entry: JSON) {
    let theme = entry["theme"].string.map { $0.withoutPrefix("@") ?? $0 }
    let names = StyleRules.named.imageNames(
      for: StyleIdentifier(entry["image"].text), theme: theme, separator: entry["separator"].string ?? "_")
    #expect(names.json == entry["candidates"])
  }

  @Test(
    arguments: [
      (["cart/*/price", "*/row/price", "*/*/price"], "cart/row/price", 1),
      (["*/*/price", "cart/*/price"], "cart/row/price", 1),
      (["*/*/price", "row/price"], "cart/row/price", 0), (["*/*/price"], "price", 0),
      (["cart/price"], "cart/row/price", nil),
      (["price", "price"], "cart/price", 1), (["row[on]/price", "row/price"], "row[on]/price", 0),
      (["row[on]/price"], "row/price", nil),
      (["@night/price"], "price", nil), (["row/*"], "row/price", 0),
    ] as [([String], String, Int?)])
  func wildcardsMatchByPosition(styles: [String], query: String, winner: Int?) throws {
    #expect(
      try Fixture(stylist(styles: styles, wildcards: "true")).winner(query)["code"].string
        == winner.map { "$0.tag(\($0))" })
  }

  @Test func wildcardImageNamesAreStarredThenShortenedThenPadded() {
    let names = StyleRules.wildcard.imageNames(for: StyleIdentifier("cart/row/bin"), theme: nil)
    #expect(
      names.prefix(8) == [
        "cart_row_bin", "*_row_bin", "cart_*_bin", "*_*_bin", "row_bin", "*_bin", "bin", "*_cart_row_bin",
      ])
    #expect(names.last == "*_*_*_*_*_bin" && names.count == 19)
  }

  @Test func aVeryDeepIdentifierIsAnsweredWithinTheLimit() throws {
    let deep = (0..<500).map { "g\($0)[v]" }.joined(separator: "/") + "/price"
    let result = try Fixture(stylist("g3/price", "g499[v]/price")).request(
      "stories/style", ["identifier": deep.json, "theme": "night"])
    #expect(result["images"].elements.count == 1024 && result["winner"]["identifier"] == "g499[v]/price")
  }

  @Test(arguments: [
    ("", true), ("//- Podfile.lock\nPODS:\n  - StylableSwiftUI (2.0.0)", true),
    ("//- Podfile.lock\nPODS:\n  - StylableSwiftUI/Core (4.0.0):", false),
    (
      #"//- Package.resolved\#n{"pins": [{"identity": "a", "state": {"version": "1.0"}}, {"identity": "stylable-swiftui", "state": {"version": "5.2.0"}}]}"#,
      false
    ),
    (
      #"//- A.xcworkspace/swiftpm/Package.resolved\#n{"object": {"pins": [{"package": "StylableSwiftUI", "state": {"version": "3.0.0"}}]}}"#,
      false
    ),
  ])
  func theRulesFollowThePinnedVersion(pin: String, hasWildcards: Bool) throws {
    let workspace = try Fixture(stylist("*/*/body", wildcards: nil) + pin)
    #expect(try workspace.winner("a/b/body").isNull != hasWildcards)
    #expect(try workspace.findings() == (hasWildcards ? [] : ["style-wildcard Styles.swift:4"]))
  }
}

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
    #expect(hovers[1]?.hasPrefix("row/price · style") == true && hovers[1]?.includes("depends") == true)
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
    #expect(hover.includes("![row_bin](data:") && hover.includes("- under `night`: `night_row_bin`"))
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

  @Test func onlyWhatHoldsUnderEveryOuterGroupIsReported() throws {
    let workspace = try Fixture(
      stylist("cart/price", "row[on]/name", "cart/price") + """
        //- A.swift
        let a = Text("").style("price").style("name").style(computed).style()
        let b = Text("").style("prise")
        let c = StylableGroup("row[off]") { Text("").style("name") }
        let d = StylableGroup(nil) { Text("").style("price") }
        let e = StylableGroup("row[off]") { Wrapper { Text("").style("name") } }
        struct Wrapper: View { var body: some View { StylableGroup("row[on]") { content } } }
        """)
    #expect(
      try workspace.findings() == [
        "style-undefined A.swift:2", "style-undefined A.swift:3", "style-undefined A.swift:4",
        "style-duplicate Styles.swift:6",
      ])
    #expect(try workspace.check()[0].message.hasSuffix("Did you mean `price`?"))
  }

  @Test(arguments: [
    "s.setDefaultStyle { $0 }", "s.addStyle(identifier: name) { $0 }",
    #"s.addStyle(identifier: "\(group)/gone") { $0 }"#,
    #"if a { s.addStyle(identifier: "gone") { $0 } } else { s.addStyle(identifier: "gone") { $0 } }"#,
    #"let list: [Style] = [.init("gone") { $0 }]"#,
    #"s.addStyle(identifier: "gone") { $0 }; c.addProperty(identifier: "a", properties: []); theme.font(for: "b")"#,
    #"a.light.s.addStyle(identifier: "gone") { $0 }; a.dark.s.addStyle(identifier: "gone") { $0 }"#,
    #"let all = ["light": [Style("gone") { $0 }], "dark": [Style("gone") { $0 }]]"#,
    #"var t = Stylist(); t.addStyle(identifier: "gone") { $0 }; t = Stylist(); t.addStyle(identifier: "gone") { $0 }"#,
    #"let t = Stylist(); s.addStyle(identifier: "gone") { $0 }; t.addStyle(identifier: "gone") { $0 }"#,
  ])
  func defaultsComputedNamesBranchesAndOtherStylistsRaiseNoAlarm(code: String) throws {
    let workspace = try Fixture(
      stylist("a") + "//- A.swift\nfunc more() {\nlet s = Stylist()\n\(code)\n}\nlet a = Text(\"\").style(\"gone\")")
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: [("s.addStyles(B())", ["style-duplicate A.swift:2"]), ("if dark { s.addStyles(B()) }", [])])
  func containersOfOneStylistCanRepeatEachOther(second: String, findings: [String]) throws {
    let containers = ["A", "B"].map { "struct \($0): StyleContainer { let styles = [Style(\"price\") { $0 }] }\n" }
    let workspace = try Fixture(
      stylist() + "//- A.swift\n\(containers.joined())func f() { let s = Stylist(); s.addStyles(A()); \(second) }")
    #expect(try workspace.findings() == findings)
  }

  @Test func aProjectWithoutTheLibraryHearsNothing() throws {
    let workspace = try Fixture("//- A.swift\n// Stylist\nlet s = Style(\"a\") { 1 }\nlet a = label.style(\"‸b\")")
    #expect(try workspace.findings() == [] && workspace.hovers() == [nil])
  }
}
