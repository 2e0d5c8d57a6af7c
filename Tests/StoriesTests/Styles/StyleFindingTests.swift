import Basics
import StoryProtocol
import Testing

@Suite struct StyleFindingTests {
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
    let styleCount = try #require(try workspace.request("stories/style", ["identifier": "a"])["styleCount"].int)
    #expect(styleCount > 1, "the styles of A.swift are read too")
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: [("s.addStyles(B())", ["style-duplicate A.swift:2"]), ("if dark { s.addStyles(B()) }", [])])
  func containersOfOneStylistCanRepeatEachOther(second: String, findings: [String]) throws {
    let containers = ["A", "B"].map { "struct \($0): StyleContainer { let styles = [Style(\"price\") { $0 }] }\n" }
    let workspace = try Fixture(
      stylist() + "//- A.swift\n\(containers.joined())func f() { let s = Stylist(); s.addStyles(A()); \(second) }")
    #expect(try workspace.winner("price")["identifier"] == "price")
    #expect(try workspace.findings() == findings)
  }

  @Test func aProjectWithoutTheLibraryHearsNothing() throws {
    let workspace = try Fixture("//- A.swift\n// Stylist\nlet s = Style(\"a\") { 1 }\nlet a = label.style(\"‸b\")")
    #expect(try workspace.request("stories/style", ["identifier": "a"])["styleCount"] == 0)
    #expect(try workspace.findings() == [])
    #expect(try workspace.hovers() == [nil])
  }
}
