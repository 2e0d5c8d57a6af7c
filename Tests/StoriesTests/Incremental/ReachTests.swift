import Basics
import Platform
import SourceModel
import Testing

@testable import StoryIndex
@testable import StoryWorkspace

/// A workspace of cards, each with a provider, a test and a folder of images, behind a reconciler.
private final class Cards {
  let disk: Fixture
  private let reconciler: Reconciler

  init(count: Int, extra: String = "") throws {
    disk = try Fixture((0..<count).map(Self.files).joined() + extra)
    let options = WorkspaceOptions(unit: .utf16, settingsPath: nil, watch: .off)
    reconciler = Reconciler(root: AbsolutePath(disk.root), idPrefix: "", options: options) { _, _ in }
    reconciler.refresh()
  }

  static func view(_ number: Int, story: String = "Plain") -> String {
    """
    //- App/Card\(number).swift
    struct Card\(number): View {}
    struct Card\(number)_Previews: Showing {
      static var previews: some View { Card\(number)().previewDisplayName("\(story)") }
    }

    """
  }

  static func test(_ number: Int, named name: String = "testLook") -> String {
    """
    //- Tests/Card\(number)Tests.swift
    import SnapshotTesting
    class Card\(number)Tests: XCTestCase { \(plainTest(name, "Card\(number)_Previews.previews")) }

    """
  }

  private static func files(_ number: Int) -> String {
    let own = view(number) + test(number) + "//- Tests/__Snapshots__/Card\(number)Tests/testLook.1.png\n"
    return number == 0 ? own + "//- App/Showing.swift\nprotocol Showing: PreviewProvider {}\n" : own
  }

  var analysis: Analysis { reconciler.analysis }

  var answers: [String] { Self.answers(of: analysis) }

  /// Writes files, and returns the jobs and the reads of files that the next answers took.
  @discardableResult
  func cost(ofWriting files: String) throws -> (jobs: Int, reads: Int) {
    _ = answers
    let tracker = analysis.database.tables.tracker
    let before = (jobs: tracker.jobCount, reads: analysis.readCount)
    try disk.write(files)
    for line in files.lines.compactMap({ $0.withoutPrefix("//- ") }) { reconciler.noteChange(at: disk.location(line)) }
    reconciler.refresh()
    _ = answers
    #expect(analysis.database.tables.tracker === tracker)
    return (tracker.jobCount - before.jobs, analysis.readCount - before.reads)
  }

  var freshAnswers: [String] {
    get throws {
      let files = try disk.everything().compactMapValues { $0 }.map { (WorkspacePath($0), $1) }
      return Self.answers(of: MemoryWorkspace(files: Dictionary(uniqueKeysWithValues: files)).analysis)
    }
  }

  /// All that depends on linking, in words.
  private static func answers(of analysis: Analysis) -> [String] {
    let stories = analysis.index.stories.map { story in
      "\(story.id) \(story.snapshots.map(\.path)) \(analysis.viewIndex.types(shownBy: story).map(\.name))"
    }
    return stories + analysis.findings().map { "\($0.path) \($0.message)" }
  }
}

@Suite struct ReachTests {
  @Test(arguments: [
    Cards.view(1, story: "Renamed"),
    "//- App/Card1.swift\nstruct Tile: View {}\n#Preview { Tile() }",
    Cards.test(1, named: "testRenamed"),
    "//- Tests/__Snapshots__/Card1Tests/testOld.1.png\n",
    "//- Tests/__Snapshots__/Card1Tests/testLook.1.png\nno picture",
    "//- Tests/__Snapshots__/GoneTests/testOld.1.png\n",
    "//- More/Deep/New.swift\n#Preview { Card1() }",
    "//- App/Other.swift\nprotocol Other: Showing {}\nstruct B_Previews: Other { static var previews: some View { Card1() } }",
  ])
  func aChangeCostsTheSameInALargerWorkspace(change: String) throws {
    // The tables that only a leftover, a missing image or a test without a view needs are filled when the first one comes.
    let leftovers =
      Cards.test(98) + Cards.test(99) + "//- Tests/__Snapshots__/Card98Tests/testLook.1.png\n"
      + "//- Tests/__Snapshots__/{Card0,Lost}Tests/testLeft.1.png\n"
    let small = try Cards(count: 3, extra: leftovers)
    let large = try Cards(count: 12, extra: leftovers)
    let before = large.answers
    let costs = try [small, large].map { try $0.cost(ofWriting: change) }
    #expect(costs[0].jobs > 0 || change.includes("no picture"))
    #expect(costs[0] == costs[1])
    #expect(large.answers != before)
    #expect(try large.answers == large.freshAnswers)
  }

  @Test func aProtocolTakesItsProvidersWithIt() throws {
    let cards = try Cards(count: 2)
    try cards.cost(ofWriting: "//- App/Showing.swift\nprotocol Shown: PreviewProvider {}")
    #expect(cards.analysis.index.stories.map(\.kind) == [.test, .test])
    try cards.cost(ofWriting: "//- App/More.swift\ntypealias Showing = Shown")
    #expect(cards.analysis.index.stories.map(\.title) == ["Card0/Plain", "Card1/Plain"])
    #expect(try cards.answers == cards.freshAnswers)
  }

  @Test(arguments: [20, 80])
  func aChainOfProtocolsIsReadAFewTimesOnly(length: Int) throws {
    let links = (1...length).map { "//- P\($0).swift\nprotocol P\($0): \($0 == 1 ? "Showing" : "P\($0 - 1)") {}\n" }
    let last = "//- Last.swift\nstruct Last_Previews: P\(length) { static var previews: some View { Text(\"\") } }\n"
    let cards = try Cards(count: 1, extra: links.joined() + last)
    #expect(cards.analysis.index.stories.map(\.title) == ["Card0/Plain", "Last/Preview"])
    #expect(cards.analysis.readCount < 5 * length + 20)
  }

  @Test func theFilesWithTheMostStoriesAreRefusedFirst() {
    var budget = StoryBudget(limit: 100)
    budget.setCount(90, at: "Large.swift")
    budget.setCount(10, at: "Small.swift")
    #expect(budget.review() == ([], []))
    budget.setCount(1, at: "One.swift")
    #expect(budget.review() == (["Large.swift"], []))
    budget.setCount(0, at: "Small.swift")
    #expect(budget.review() == ([], ["Large.swift"]))
  }

  @Test func aFileOfTooManyStoriesIsRefusedUntilThereIsRoom() throws {
    let many = "//- Many.swift\n" + String(repeating: "#Preview { A() }\n", count: 3)
    let workspace = try Fixture(many + "//- Few.swift\n#Preview { B() }")
    var options = WorkspaceOptions(unit: .utf16, settingsPath: nil, watch: .off)
    options.storyLimit = 3
    let reconciler = Reconciler(root: AbsolutePath(workspace.root), idPrefix: "", options: options) { _, _ in }
    reconciler.refresh()
    #expect(reconciler.analysis.index.stories.map(\.path) == ["Few.swift"])
    let finding = try #require(reconciler.analysis.findings().only)
    #expect(finding.path == "Many.swift" && finding.message.includes("may have 3 stories and tests"))
    try workspace.remove("Few.swift")
    reconciler.noteChange(at: workspace.location("Few.swift"))
    reconciler.refresh()
    #expect(reconciler.analysis.index.stories.count == 3)
    #expect(reconciler.analysis.findings().isEmpty)
  }
}
