import Basics
import StoryProtocol
import Testing

@Suite struct OmissionTests {
  private let shots = "ShopTests/__Snapshots__/PreviewTests.generated"

  private func project(logAt folder: String) -> String {
    """
    //- Shop/Card.swift
    #Preview("One") { Tag() }
    #Preview("Two") { Tag() }
    //- \(folder)/Log.swift
    #Preview("Log") { Tag() }
    //- \(shots)/{Log,One,Two}.1.png
    //- Docs/Guide.md

    """
  }

  @Test(arguments: [
    ("Shop/Logs", "--no-cone '/*' '!Logs'"), ("Shop", "--no-cone '/*' '!Log.swift'"), ("Kit", "--cone Shop ShopTests"),
    ("Kit", "--cone --sparse-index Shop ShopTests"),
  ])
  func sourcesThatAreLeftOutMakeNoOrphan(folder: String, patterns: String) throws {
    let workspace = try Fixture(project(logAt: folder))
    try workspace.commit()
    try workspace.shell("git sparse-checkout set \(patterns)")
    #expect(try workspace.stories().count == 2)
    #expect(try workspace.findings() == [])
    #expect(workspace.command("catalog", "--out", "site").errors.includes("the sparse checkout leaves it out"))
    try workspace.shell("git sparse-checkout disable; rm \(folder)/Log.swift")
    #expect(try workspace.findings() == ["snapshot-orphan Log.1.png"])
  }

  @Test func aSplitIndexTellsWhatIsLeftOut() throws {
    // Git writes a new shared index when a fifth of the entries differ.
    let notes = (0..<150).map { "//- Docs/\($0).md\n\($0)\n" }.joined()
    let workspace = try Fixture(project(logAt: "Kit") + notes)
    try workspace.shell("find . -type f -exec touch -t 202001010000 {} +")
    try workspace.commit()
    try workspace.shell(
      "git config core.splitIndex true; git update-index --split-index; git sparse-checkout set Shop ShopTests Docs")
    #expect(try workspace.ask(UnreadRequest()).unread.map(\.path) == ["Kit"])
    #expect(try workspace.findings() == [])
  }

  @Test func leavingOutOtherFilesHidesNoOrphan() throws {
    let workspace = try Fixture(project(logAt: "Pods"))
    try workspace.commit()
    try workspace.shell("git sparse-checkout set --cone Shop ShopTests")
    #expect(try workspace.findings() == ["snapshot-orphan Log.1.png"])
  }

  @Test func anImageThatIsLeftOutIsNotMissing() throws {
    let workspace = try Fixture(project(logAt: "Shop"))
    try workspace.commit()
    try workspace.shell("git sparse-checkout set --no-cone '/*' '!Log.1.png'")
    #expect(try workspace.findings() == [])
    try workspace.shell("git sparse-checkout disable; rm \(shots)/Log.1.png")
    #expect(try workspace.findings() == ["snapshot-missing Log.swift:1"])
  }

  @Test func aStoryboardThatIsLeftOutIsNotMissing() throws {
    let use = "//- App/Use.swift\n" + #"UIStoryboard(name: "Pay", bundle: nil)"# + "\n"
    let workspace = try Fixture(use + board("App/Main", scene("a")) + board("Far/Pay", scene("b")))
    try workspace.commit()
    try workspace.shell("git sparse-checkout set --cone App")
    #expect(try workspace.findings() == [])
  }

  @Test func anEmptySubmoduleMakesNoOrphanInItsModule() throws {
    let workspace = try Fixture(project(logAt: "Shop/Logs") + "//- .gitmodules\n[submodule \"a\"]\npath = Shop/Logs")
    try workspace.shell("git init -q; rm Shop/Logs/Log.swift")
    #expect(try workspace.findings() == [])
  }

  @Test(arguments: ["//- .gitignore\nKit", "//- .stories.yaml\nsources: {exclude: [Kit/Log.swift]}"])
  func aSourceOfPrefireThatIsOutOfSightMakesNoOrphan(hiding: String) throws {
    let configuration = "//- .prefire.yml\ntest_configuration:\n  sources:\n  - Shop\n  - Kit\n"
    #expect(try Fixture(project(logAt: "Kit") + configuration + hiding).findings() == [])
  }
}
