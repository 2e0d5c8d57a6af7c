import Basics
import Testing

private let generated = "//- Tests/__Snapshots__/PreviewTests.generated"

/// Macros of these names, each on three lines.
private func macros(_ names: String..., body: String = "Tag()") -> String {
  names.map { "#Preview(\"\($0)\") {\n  \(body)\n}\n" }.joined()
}

@Suite struct PrefireRuleTests {
  @Test func namesThatDifferOnlyInCaseCollide() throws {
    let linked = try Linked(
      "//- App/A.swift\n\(macros("Sold Out"))//- App/B.swift\n\(macros("Sold out"))\(generated)/sold-out.1.png")
    #expect(linked.owners == ["sold-out.1.png": "A/Sold Out, B/Sold out"])
    #expect(linked.problems == ["snapshot-collision A.swift:1", "snapshot-collision B.swift:1"])
  }

  @Test func aDynamicStoryOwnsNamesInEitherUnicodeForm() throws {
    let provider =
      #"struct C_Previews: PrefireProvider { static var previews: some View { ForEach(all) { C().previewDisplayName("Café \($0)") } } }"#
    let linked = try Linked("//- App/A.swift\n\(macros("One"))\(provider)\n\(generated)/{One,Cafe\u{301}-1}.1.png")
    #expect(linked.index.stories.map(\.snapshots.count) == [1, 1])
    #expect(linked.problems == [])
  }

  @Test func aMacroWithArgumentsHasAnImageForEach() throws {
    let macro = "#Preview(\"Pot\", arguments: [\"small\", \"large\"]) { size in\n  Pot(size)\n}\n"
    let linked = try Linked(
      "//- App/A.swift\n\(macro)\(macros("One", "Two"))\(generated)/{Pot-1-small,Pot-2-large,One,Two}.1.png")
    #expect(linked.variants("A/Pot") == ["1-small", "2-large"])
    #expect(linked.problems == [])
  }

  @Test func anIgnoredMacroOnOneLineHidesTheNext() throws {
    let linked = try Linked(
      "//- App/Tag.swift\n#Preview { A().prefireIgnored() }\n#Preview {\n  B()\n}\n#Preview {\n  C()\n}\n\(generated)/Tag_0.1.png"
    )
    #expect(linked.owners == ["Tag_0.1.png": "Tag/Preview 3"])
    #expect(linked.problems == ["story-skipped Tag.swift:2"])
  }

  @Test(arguments: [
    ("TagPreviews", "test_tagPreviews"), ("Tag_Preview", "test_tag_Preview"), ("Tag_Preview", "test_tag"),
  ])
  func onlyTheSuffixPreviewsLeavesAProvidersName(type: String, image: String) throws {
    let linked = try Linked(
      "//- App/A.swift\nstruct \(type): PrefireProvider { static var previews: some View { Tag() } }\n\(generated)/\(image).1.png"
    )
    #expect(linked.index.stories.map(\.snapshots.count) == [1])
    #expect(linked.problems == [])
  }

  @Test func aViewThatNamesItsChildrenNamesTheImages() throws {
    let provider = {
      "struct \($0 as String)_Previews: PrefireProvider { static var previews: some View { Looks { Tag() } } }"
    }
    let linked = try Linked(
      """
      //- App/Looks.swift
      struct Looks: View { var body: some View { Group { content.previewDisplayName("Day"); content.previewDisplayName("Night") } } }
      //- App/A.swift
      \(provider("Pot"))
      \(provider("Rake"))
      \(generated)/{Day,Night}.1.png
      """)
    #expect(linked.variants("Pot/Preview") == ["Day", "Night"])
    #expect(Set(linked.problems) == ["snapshot-collision A.swift:1", "snapshot-collision A.swift:2"])
  }

  @Test(arguments: ["PreviewTests.generated/test_Open_Preview.1.png", "PreviewTests/Open.1.png"])
  func whatAnOlderVersionWroteIsStale(old: String) throws {
    let linked = try Linked("//- App/A.swift\n\(macros("Open"))\(generated)/Open.1.png\n//- Tests/__Snapshots__/\(old)")
    #expect(linked.findings.map { "\($0.code.rawValue) \($0.path)" } == ["snapshot-stale Tests/__Snapshots__/\(old)"])
  }

  @Test(arguments: ["{17,18}/PreviewTests", "PreviewTests/{17,18}", "{17,18}/LookTests"])
  func aTeamsTemplateMayAddLevels(folders: String) throws {
    let linked = try Linked(
      "//- .prefire.yml\ntest_configuration:\n  template_file_path: T.stencil\n//- App/A.swift\n\(macros("One", "Two"))"
        + "//- Tests/__Snapshots__/\(folders)/{One,Two}-Dark.1.png")
    #expect(linked.variants("A/One") == ["17-Dark", "18-Dark"])
    #expect(linked.problems == [])
  }

  @Test func aMissingFileHasItsNeighboursDevice() throws {
    let linked = try Linked("//- App/A.swift\n\(macros("One", "Two"))\(generated)/One-iPad.1.png")
    #expect(linked.missingFiles == ["Two-iPad.1.png"])
  }

  @Test func theSettingsNeedNotBeYAML() throws {
    let settings =
      "test_configuration:\n  test_file_path: {PREVIEW_FILE_NAME}Tests.swift\n  preview_default_enabled: false"
    let linked = try Linked(
      "//- .prefire.yml\n\(settings)\n//- App/A.swift\n\(macros("In", body: "Tag().prefireEnabled()"))\(macros("Out"))\(generated)/In.1.png"
    )
    #expect(linked.owners == ["In.1.png": "A/In"])
    #expect(linked.problems == [])
  }

  @Test(arguments: [
    ("Tests/.prefire.yml", "${PROJECT_DIR}", "Shop.xcodeproj/project.pbxproj"),
    ("Tests/.prefire.yml", "${PACKAGE_DIR}", "Package.swift"), ("Tests/.prefire.yml", "${TARGET_DIR}/..", "README"),
    (".prefire.yml", "${PACKAGE_DIR}", "Package.swift"),
  ])
  func variablesStandForTheProjectsFolders(settings: String, variable: String, marker: String) throws {
    let linked = try Linked(
      """
      //- \(settings)
      test_configuration:
        sources:
          - \(variable)/App/Parts
      //- \(marker)
      //- App/Parts/A.swift
      \(macros("One", "Two"))
      //- App/Screens/B.swift
      \(macros("Three"))
      \(generated)/One.1.png
      """)
    #expect(linked.missingFiles == ["Two.1.png"])
  }
}
