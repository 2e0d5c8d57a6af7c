import Basics
import StoryProtocol
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon
@testable import StoryIndex
@testable import Styles

/// Confirmed with the compiled library.
private let cases =
  ((try? JSON(parsing: projectFile("Tests/StoriesTests/Styles/cases.json"))) ?? .null).elements

@Suite struct StyleRuleTests {
  @Test func theCasesAreAllThere() { #expect(cases.count == 81) }

  private static let styleCases = cases.filter { $0["image"].isNull }
  private static let imageCases = cases.filter { !$0["image"].isNull }

  @Test(arguments: styleCases)
  func theLibrarysOwnWinnerWins(entry: JSON) throws {
    let styles = entry["styles"].elements.map(\.text)
    let workspace = try Fixture(stylist(styles: styles, mode: entry["mode"].string.map { "mode: .\($0)" } ?? ""))
    let winner = try workspace.winner(entry["query"].text, theme: entry["theme"])
    #expect(
      winner["code"].string == entry["winner"].string.flatMap(styles.firstIndex).map { "$0.tag(\($0))" },
      "\(entry["note"].text)")
  }

  @Test(arguments: imageCases)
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
    #expect(names.last == "*_*_*_*_*_bin")
    #expect(names.count == 19)
  }

  @Test func aVeryDeepIdentifierIsAnsweredWithinTheLimit() throws {
    let deep = (0..<500).map { "g\($0)[v]" }.joined(separator: "/") + "/price"
    let result = try Fixture(stylist("g3/price", "g499[v]/price")).request(
      "stories/style", ["identifier": deep.json, "theme": "night"])
    #expect(result["images"].elements.count == 1024)
    #expect(result["winner"]["identifier"] == "g499[v]/price")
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
    let winner = try workspace.winner("a/b/body")
    if hasWildcards {
      #expect(winner["identifier"] == "*/*/body")
      #expect(try workspace.findings() == [])
    } else {
      #expect(winner.isNull)
      #expect(try workspace.findings() == ["style-wildcard Styles.swift:4"])
    }
  }

  @Test func theSettingOutranksThePinnedVersion() {
    #expect(StyleRules(chosenWildcards: true, pinnedMajor: 5) == .wildcard)
    #expect(StyleRules(chosenWildcards: false, pinnedMajor: 2) == .named)
  }
}
