import Basics
import Testing

private func provider(_ type: String, _ names: String?..., marker: String = "") -> String {
  let views = names.map { "\(type)()" + ($0.map { ".previewDisplayName(\"\($0)\")" } ?? "") }
  return "struct \(type)_Previews: PreviewProvider\(marker) {\n  static var previews: some View {\n"
    + views.joined(separator: "\n") + "\n  }\n}"
}

private func tests(_ body: String) -> String {
  "//- Tests/UITests.swift\nimport SnapshotTesting\nclass UITests: XCTestCase {\n\(body)\n}"
}

private let folder = "Tests/__Snapshots__/UITests"

@Suite struct SnapshotTestingTests {
  @Test func aTestLeadsToTheProviderOrMemberThatItRenders() throws {
    let workspace = try Fixture(
      """
      //- App/A.swift
      \(provider("Card", nil))
      struct Tag_Previews: PreviewProvider {
        static var previews: some View { soldOut; fresh }
        static var soldOut: some View { Tag().previewDisplayName("Sold out") }
        static var fresh: some View { Tag().previewDisplayName("New") }
      }
      \(tests("""
        func testCard() { assertSnapshot(of: Card_Previews.previews, as: .image) }
        func testSoldOut() {
          let view = Tag_Previews.soldOut
          assertSnapshot(of: view, as: .image, named: "dark")
        }
        func testOther() { assertSnapshot(of: Chart(), as: .image) }
        """))
      //- \(folder)/{testCard.1,testSoldOut.dark,testOther.1}.png
      """)
    #expect(try workspace.links() == ["Card/Preview: default", "Tag/Sold out: dark", "Tag/New:", "UI/Other: default"])
    #expect(try workspace.findings() == [])
    #expect(try workspace.status()["counts"]["unknownImages"] == 0)
  }

  @Test func anUnnamedLoopCountsThroughPreviewsAndStrategies() throws {
    let workspace = try Fixture(
      """
      //- App/A.swift
      \(provider("Tag", "A", "B"))
      \(tests("""
        func testTag() {
          for preview in Tag_Previews._allPreviews { assertSnapshots(of: preview.content, as: [.image, .image(traits: dark)]) }
        }
        """))
      //- \(folder)/testTag.{1,2,3,4,5}.png
      """)
    #expect(
      try workspace.stories().map { $0.snapshots.map(\.path.stem) } == [
        ["testTag.1", "testTag.2"], ["testTag.3", "testTag.4"],
      ])
    #expect(try workspace.findings() == ["snapshot-orphan testTag.5.png"])
  }

  @Test func aNamedLoopUsesDisplayNamesAndTheirFallback() throws {
    let workspace = try Fixture(
      """
      //- App/A.swift
      \(provider("Tag", "Sold out", "Sold out soon", nil))
      \(tests(#"""
        func testTag() {
          for p in Tag_Previews._allPreviews {
            let title = p.displayName ?? "Plain"
            assertSnapshots(of: p.content, as: ["\(title)-light": .image, "\(title)-dark": .image])
          }
        }
        """#))
      //- \(folder)/testTag.{Sold-out,Sold-out-soon,Plain}-{light,dark}.png
      """)
    #expect(
      try workspace.links() == ["Tag/Sold out: light dark", "Tag/Sold out soon: light dark", "Tag/Preview: light dark"])
    #expect(try workspace.findings() == [])
    try workspace.open("App/A.swift", provider("Tag", "Sold out", nil))
    #expect(
      try workspace.findings() == [
        "snapshot-orphan testTag.Sold-out-soon-dark.png", "snapshot-orphan testTag.Sold-out-soon-light.png",
      ])
  }

  @Test func testsWrittenOneByOneNeedNotShareVariants() throws {
    let workspace = try Fixture(
      """
      //- App/A.swift
      \(["A", "B", "C"].map { provider($0, nil) }.joined(separator: "\n"))
      \(tests("""
        func testA() { assertSnapshots(of: A_Previews.previews, as: ["light": .image, "dark": .image]) }
        func testB() { assertSnapshots(of: B_Previews.previews, as: ["light": .image, "dark": .image]) }
        func testC() { assertSnapshot(of: C_Previews.previews, as: .image, named: "light") }
        """))
      //- \(folder)/{testA.light,testA.dark,testB.light,testB.dark,testC.light}.png
      """)
    #expect(try workspace.stories().map(\.snapshots.count) == [2, 2, 1])
    #expect(try workspace.findings() == [])
    try workspace.remove("\(folder)/testB.dark.png")
    try workspace.request("stories/sync")
    #expect(try workspace.findings() == ["snapshot-missing A.swift:8"])
  }

  @Test(arguments: [
    (
      "func testTag() { assertSnapshot(of: Tag_Previews.previews, as: .image)\nassertDark(Tag_Previews.previews) }",
      "testTag.{1,2,dark}"
    ),
    (
      "@Test(arguments: [1, 2]) func sized(_ n: Int) { assertSnapshot(of: Tag_Previews.previews, as: .image) }",
      "sized-_.{1,2}"
    ),
    (
      #"""
      func testTag() {
        var name = "light"
        assertSnapshot(of: Tag_Previews.previews, as: .image, named: name)
        name = "dark"
        assertSnapshot(of: Tag_Previews.previews, as: .image, named: name)
      }
      """#, "testTag.{light,dark}"
    ),
    (
      #"func testTag() { for p in Tag_Previews._allPreviews { for d in all { assertSnapshot(of: p.content, as: .image, named: "\(p.displayName!)-\(d)") } } }"#,
      "testTag.{A,B,A-soon}-se"
    ),
    (
      "func testTag() { for p in Tag_Previews._allPreviews.suffix(1) { assertSnapshot(of: p.content, as: .image) } }",
      "testTag.1"
    ),
    ("func testTag() throws { throw XCTSkip()\nassertSnapshot(of: Tag_Previews.previews, as: .image) }", "other"),
    ("@Test(.disabled()) func tag() { assertSnapshot(of: Tag_Previews.previews, as: .image) }", "other"),
    ("#if os(macOS)\nfunc testTag() { assertSnapshot(of: Tag_Previews.previews, as: .image) }\n#endif", "other"),
    ("func testTag() { _ = verifySnapshot(of: Tag_Previews.previews, as: .image, snapshotDirectory: far) }", "other"),
  ])
  func whatATestMayOrMayNotWriteRaisesNoAlarm(test: String, images: String) throws {
    let recorded = "\nfunc testCard() { assertSnapshot(of: Card_Previews.previews, as: .image) }"
    let workspace = try Fixture(
      "//- App/A.swift\n\(provider("Tag", "A", "B"))\n\(provider("Card", nil))\n\(tests(test + recorded))\n//- \(folder)/testCard.1.png\n"
        + "//- \(folder)/\(images).png")
    #expect(try workspace.links().contains("Card/Preview: default"))
    #expect(try workspace.findings() == [])
  }

  @Test func doorDashConfigurationsLinkThroughTheTest() throws {
    let workspace = try Fixture(
      """
      //- App/A.swift
      struct Tag_Previews: PreviewProvider {
        static var previews: some View { snapshots.previews }
        static var snapshots: PreviewSnapshots<Int> {
          PreviewSnapshots(configurations: [.init(name: "Sold out", state: 0), .init(name: "Sold out soon", state: 1)]) { Tag(n: $0) }
        }
      }
      \(tests("""
        func testTag() { Tag_Previews.snapshots.assertSnapshots(as: ["Light": .image, "Dark": .image], named: platform) }
        func testLocal() { PreviewSnapshots(configurations: [.init(name: "X", state: 0)]) { Tag(n: $0) }.assertSnapshots() }
        """))
      //- \(folder)/testTag.iOS-Sold-out{,-soon}-{Light,Dark}.png
      //- \(folder)/testLocal.X.png
      """)
    #expect(try workspace.stories().map(\.snapshots.count) == [2, 2, 1])
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: [true, false])
  func componentStoryVariantNamesLinkWithOrWithoutTheirTests(hasTests: Bool) throws {
    let generated = tests(
      """
      func priceTag() { for (i, p) in PriceTag_Previews._allPreviews.enumerated() { assertSnapshots(matching: p, step: i) } }
      func uRLCard() { for (i, p) in URLCard_Previews._allPreviews.enumerated() { assertSnapshots(matching: p, step: i) } }
      """.replacingAll("func", with: "@Test func"))
    let card = """
      struct URLCard_Previews: PreviewProvider, Tested { static var previews: some View { ForEach(all) { URLCard($0) } } }
      \(provider("Unmarked", nil))
      """
    let workspace = try Fixture(
      """
      //- App/Tag.swift
      \(provider("PriceTag", "Sold out", "Sold out soon", nil, marker: ", Tested"))
      //- App/Card.swift
      \(card)
      \(hasTests ? generated : "")
      //- \(folder)/priceTag.Sold-out{,-soon}-{iPhone,iPad}-en-GB.png
      //- \(folder)/priceTag.{iPhone,iPad}-en-GB-2.png
      //- \(folder)/uRLCard.{iPhone,iPad}-en-GB-{0,1}.png
      """)
    #expect(try workspace.stories().map(\.snapshots.count) == [4, 0, 2, 2, 2])
    #expect(try workspace.show("Sold out").snapshots.map(\.variant) == ["iPhone-en-GB", "iPad-en-GB"])
    #expect(try workspace.findings() == [])
    try workspace.open("App/Tag.swift", provider("PriceTag", "Sold out", "Renamed", nil, marker: ", Tested"))
    #expect(
      try workspace.findings() == [
        "snapshot-missing Tag.swift:4", "snapshot-orphan priceTag.Sold-out-soon-iPad-en-GB.png",
        "snapshot-orphan priceTag.Sold-out-soon-iPhone-en-GB.png",
      ])
  }
}

@Suite struct ExportTests {
  @Test func playbookFoldersAreDevices() throws {
    let workspace = try Fixture(
      """
      //- App/A.swift
      book.addScenarios(of: "Price tag") { Scenario("Sold out (2)", layout: .fill) { Tag() } }
      //- Shots/iPhone 15 Pro portrait{, (dark)}/Price_tag/Sold_out_(2).png
      //- Shots/iPhone 15 Pro portrait/Price_tag/Gone.png
      """)
    #expect(try workspace.links() == ["Price tag/Sold out (2): iPhone 15 Pro portrait iPhone 15 Pro portrait (dark)"])
    #expect(try workspace.findings() == ["snapshot-orphan Gone.png"])
  }

  @Test func emergeExportsLinkByNameLineIndexAndSidecar() throws {
    let workspace = try Fixture(
      """
      //- Shop/PriceTag.swift
      #Preview("Sold out") { Tag() }
      #Preview { Tag() }
      \(provider("PINField", nil, "Full"))
      //- Export/{Shop_PriceTag.swift_Sold_out,Shop_PriceTag.swift_line-2,PIN_Field_0,odd}.png
      //- Export/odd.json
      {"display_name": "Full", "context": {"preview": {"index": 1, "container_type_name": "Shop.PINField_Previews"}}}
      """)
    #expect(
      try workspace.stories().map { $0.snapshots.map(\.path.stem) } == [
        ["Shop_PriceTag.swift_Sold_out"], ["Shop_PriceTag.swift_line-2"], ["PIN_Field_0"], ["odd"],
      ])
    #expect(try workspace.findings() == [])
  }

  @Test func aTeamsPatternSetsOrderAndWhatMustExist() throws {
    let workspace = try Fixture(
      """
      //- .stories.yaml
      snapshots:
        - pattern: "Shots/{component}/{story}--{variant}.png"
          variants: [night, day]
      //- .gitignore
      Shots
      //- App/A.swift
      \(provider("Tag", "Sold out", "New"))
      //- Shots/Tag/{Sold out--day,Sold out--night,New--day,Gone--day}.png
      //- Shots/logo.png
      """)
    #expect(try workspace.links() == ["Tag/Sold out: night day", "Tag/New: day"])
    #expect(try workspace.findings() == ["snapshot-missing A.swift:4", "snapshot-orphan Gone--day.png"])
  }
}
