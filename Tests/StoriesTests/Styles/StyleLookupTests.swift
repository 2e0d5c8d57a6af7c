import Basics
import StoryProtocol
import Testing

@testable import Styles

@Suite struct StyleLookupTests {
  @Test(arguments: [StyleRules.named, .wildcard], [StyleIndex.Context.Reach.closed, .open])
  func theTreeOffersEachMatchingStyleOnce(rules: StyleRules, reach: StyleIndex.Context.Reach) {
    var random = Seeded(1)
    let groups = ["a", "b", "c", "*", "a[x]", "a[y]", "*[x]"]
    let identifiers = (0..<120).map { number in
      let path = (0..<number % 4).compactMap { _ in groups.randomElement(using: &random) }
      return StyleIdentifier((path + ["title"]).joined(separator: "/"))
    }
    var tree = GroupTree()
    for (style, identifier) in identifiers.enumerated() { tree.add(style, identifiedBy: identifier) }
    for use in identifiers {
      var offered: [Int] = []
      _ = tree.contains(for: StyleIndex.Context(identifier: use, reach: reach), rules: rules) { style in
        offered.append(style)
        return false
      }
      let matching = identifiers.indices.filter { rules.mayMatch(identifiers[$0], use, isClosed: reach == .closed) }
      #expect(offered.sorted() == matching, "\(use)")
    }
  }

  @Test(arguments: [
    ("Names.swift", "\"price\"", "\"gone\"", "style-undefined A.swift:1"),
    ("A.swift", "Names.price", "\n\n\"gone\"", "style-undefined A.swift:3"),
    ("Styles.swift", "\"price\"", "\"cost\"", "style-undefined A.swift:1"),
  ])
  func findingsFollowWhatTheyRead(path: String, old: String, new: String, finding: String) throws {
    let workspace = try Fixture(
      stylist("price") + """
        //- A.swift
        let a = Text("").style(Names.price)
        //- Names.swift
        enum Names { static let price = "price" }
        """)
    #expect(try workspace.findings() == [])
    try workspace.open(path, try workspace.read(path).replacingAll(old, with: new))
    #expect(try workspace.findings() == [finding])
    try workspace.close(path)
    #expect(try workspace.findings() == [])
  }

  @Test func aContainerCountsFromWhenAnyFileMakesOne() throws {
    let workspace = try Fixture(
      stylist() + """
        //- Cart.swift
        struct CartStyles: StyleContainer { let styles = [Style("price") { $0 }] }
        //- Other.swift
        func all() {}
        """)
    #expect(try workspace.winner("price") == .null)
    try workspace.open("Other.swift", "func all() { keep(CartStyles()) }")
    #expect(try workspace.winner("price")["identifier"] == "price")
  }

  @Test func aNewLooseImageSettlesAMissingOne() throws {
    let workspace = try Fixture(
      stylist() + "//- A.xcassets/cart.imageset/cart.png\n//- A.swift\nlet a = StylableImage(\"bin\")")
    #expect(try workspace.findings() == ["image-missing A.swift:1"])
    try workspace.write("//- Images/row_bin@2x.png")
    try workspace.request("stories/sync")
    #expect(try workspace.findings() == [])
  }
}
