import Basics
import Testing

private let folder = "AppTests/__Snapshots__/PreviewTests.generated"

private func macro(_ name: String?, _ body: String = "Tag()") -> String {
  "#Preview\(name.map { "(\"\($0)\")" } ?? "") {\n  \(body)\n}"
}

@Suite struct PrefireTests {
  @Test func macrosAndMarkedProvidersLink() throws {
    let workspace = try Fixture(
      """
      //- App/Tag.swift
      \(macro("Sold out"))
      \(macro("Hidden", "Tag().prefireIgnored()"))
      \(macro(nil))
      #if DEBUG
      struct Card_Previews: PreviewProvider, PrefireProvider {
        static var previews: some View { Card(); Card().previewDisplayName("Wide"); Card() }
      }
      #endif
      struct Unmarked_Previews: PreviewProvider { static var previews: some View { Card() } }
      //- \(folder)/{Sold-out.1,Tag_1.1,test_card.1,test_card.2,Wide.1}.png
      """)
    #expect(
      try workspace.stories().map { $0.snapshots.map(\.path.stem).joined() } == [
        "Sold-out.1", "", "Tag_1.1", "test_card.1", "Wide.1", "test_card.2", "",
      ])
    #expect(try workspace.findings() == [])
    #expect(try workspace.status()["snapshotFolders"].elements.only?["convention"] == "prefire")
  }

  @Test func aDeletedPreviewLeavesOneOrphanAndANewOneIsMissing() throws {
    let workspace = try Fixture("//- App/Tag.swift\n\(macro("A"))\n\(macro("New"))\n//- \(folder)/{A,Deleted}.1.png")
    #expect(try workspace.findings() == ["snapshot-missing Tag.swift:4", "snapshot-orphan Deleted.1.png"])
  }

  @Test(arguments: [("Empty", "Empty", "Empty"), ("a b", "a - b", "a-b")])
  func namesThatShareAFileCollide(one: String, other: String, file: String) throws {
    let workspace = try Fixture(
      "//- App/A.swift\n\(macro(one))\n//- App/B.swift\n\(macro(other))\n//- \(folder)/\(file).1.png")
    #expect(try workspace.findings() == ["snapshot-collision A.swift:1", "snapshot-collision B.swift:1"])
    #expect(try workspace.check().map { $0.related.map(\.path) } == [["App/B.swift"], ["App/A.swift"]])
  }

  @Test func aLongerNameIsNoVariantOfAShorterOne() throws {
    let images = "//- \(folder)/Sold-out{,-soon}-{iPhone-15,iPad}.1.png"
    let workspace = try Fixture("//- App/Tag.swift\n\(macro("Sold out"))\n\(macro("Sold out soon"))\n" + images)
    #expect(try workspace.links() == ["Tag/Sold out: iPhone-15 iPad", "Tag/Sold out soon: iPhone-15 iPad"])
    try workspace.open("App/Tag.swift", macro("Sold out"))
    #expect(
      try workspace.findings() == [
        "snapshot-orphan Sold-out-soon-iPad.1.png", "snapshot-orphan Sold-out-soon-iPhone-15.1.png",
      ])
  }

  @Test func namesOfVersionsTwoAndThreeShareAFolder() throws {
    let workspace = try Fixture(
      """
      //- App/Tag.swift
      \(macro("Sold out"))
      \(macro("Brand new"))
      struct Card_Previews: PrefireProvider { static var previews: some View { Card().previewDisplayName("Wide one") } }
      //- AppTests/__Snapshots__/PreviewTests/{Sold-out.1,test_Brandnew_Preview.1,test_card.Wide-one}.png
      """)
    #expect(try workspace.stories().map(\.snapshots.count) == [1, 1, 1])
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: [("Größe é", "Gro\u{308}ße-e\u{301}"), ("Gro\u{308}ße e\u{301}", "Größe-é"), ("売り切れ", "売り切れ")])
  func namesInAnyScriptAndFormLink(name: String, file: String) throws {
    let workspace = try Fixture("//- App/Tag.swift\n\(macro(name))\n//- \(folder)/\(file)-iPad.1.png")
    #expect(try workspace.stories().map(\.snapshots.count) == [1])
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: [("Kit/Sources/Feature", "Kit/Tests/Feature"), ("Kit/Sources/Feature", "Kit/Checks")])
  func targetsInOneFolderAreNotMixedUp(sources: String, tests: String) throws {
    let files = ["Cart", "Search"].map { name in
      """
      //- \(sources)/\(name)/\(name)View.swift
      \(macro("Loading"))
      \(macro("Only in " + name))
      //- \(tests)/\(name)/__Snapshots__/PreviewTests.generated/{Loading,Only-in-\(name)}.1.png
      """
    }
    let workspace = try Fixture(files.joined(separator: "\n"))
    for name in ["Cart", "Search"] {
      let images = "\(tests)/\(name)/__Snapshots__/PreviewTests.generated"
      #expect(try workspace.show("Only in \(name)").snapshots.map(\.path) == ["\(images)/Only-in-\(name).1.png"])
      #expect(try workspace.show("\(name)View/Loading").snapshots.map(\.path).contains("\(images)/Loading.1.png"))
    }
    #expect(try workspace.findings() == [])
  }

  @Test func aMarkerOrANameMayComeFromAnotherFile() throws {
    let workspace = try Fixture(
      """
      //- App/Tag.swift
      struct Tag_Previews: PreviewProvider {
        static var previews: some View { Tag().previewDisplayName("Small"); Tag().named("Big") }
      }
      //- App/More.swift
      extension Tag_Previews: PrefireProvider {}
      extension View { func named(_ name: String) -> some View { previewDisplayName(name) } }
      //- \(folder)/{Small,Big}.1.png
      """)
    #expect(try workspace.links() == ["Tag/Small: default", "Tag/Preview:"])
    #expect(try workspace.findings() == [])
  }

  @Test func theConfigurationNarrowsWhatIsExpected() throws {
    let workspace = try Fixture(
      """
      //- .prefire.yml
      test_configuration:
        - sources: ["${PROJECT_DIR}/App"]
        - preview_default_enabled: false
      //- App/Tag.swift
      \(macro("In", "Tag().prefireEnabled()"))
      \(macro("Out"))
      //- Widget/Clock.swift
      \(macro("Elsewhere", "Tag().prefireEnabled()"))
      //- \(folder)/In.1.png
      """)
    #expect(try workspace.links() == ["Tag/In: default", "Tag/Out:", "Clock/Elsewhere:"])
    #expect(try workspace.findings() == [])
  }

  @Test func aMacroThatPrefireMissesIsReportedWithTheReason() throws {
    let workspace = try Fixture(
      "//- App/Tag.swift\n\(macro("A"))\n#Preview(\"One line\") { Tag() }\n//- \(folder)/A.1.png")
    #expect(try workspace.findings() == ["story-skipped Tag.swift:4"])
    #expect(try workspace.check()[0].message.includes("one line"))
  }

  @Test func imagesThatADynamicStoryMayOwnAreNoOrphans() throws {
    let workspace = try Fixture(
      """
      //- App/Tag.swift
      \(macro("A"))
      struct Card_Previews: PrefireProvider {
        static var previews: some View { ForEach(all) { Card($0).previewDisplayName($0.title) } }
      }
      //- \(folder)/{A,Anything}.1.png
      """)
    #expect(try workspace.titles() == ["Tag/A", "Card/$0.title*"])
    #expect(try workspace.links().first == "Tag/A: default")
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: ["", "\n//- .prefire.yml\ntest_configuration:\n  - target: App"])
  func aProjectWithNoSnapshotsMissesNone(configuration: String) throws {
    let workspace = try Fixture("//- App/Tag.swift\n\(macro("A"))" + configuration)
    #expect(try workspace.links() == ["Tag/A:"])
    #expect(try workspace.findings() == [])
  }
}
