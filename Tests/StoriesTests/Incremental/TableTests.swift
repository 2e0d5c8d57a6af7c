import Basics
import Testing

@testable import Incremental

private final class Word: Located {
  let path: WorkspacePath
  let text: String

  init(_ text: String, at path: WorkspacePath) {
    self.text = text
    self.path = path
  }
}

@Suite struct TableTests {
  private let tracker = Tracker()

  private func table(_ rows: KeyValuePairs<WorkspacePath, String>) -> Table<Word> {
    Table(tracker, items: rows.flatMap { path, line in line.pieces(" ").map { Word($0, at: path) } })
  }

  /// Returns how many jobs it took.
  @discardableResult
  private func set(_ line: String, at path: WorkspacePath, in table: Table<Word>) -> Int {
    let before = tracker.jobCount
    table.update(at: path) { _ in line.pieces(" ").map { Word($0, at: path) } }
    tracker.settle()
    return tracker.jobCount - before
  }

  @Test func rowsStayInTheOrderOfTheirPaths() {
    let words = table(["A/x": "one two", "A0": "three", "B/y": "four"])
    set("new", at: "A/w", in: words)
    set("", at: "B/y", in: words)
    set("2", at: "A/x", in: words)
    #expect(words.all.map(\.text) == ["new", "2", "three"])
    #expect(words.inside("A").map(\.text) == ["new", "2"])
    #expect(words["A"].isEmpty)
    #expect(words.nearest(to: "A/z/z").map(\.text) == ["new", "2"])
  }

  @Test func adoptedTablesFollowChangesAndAreReadByOthers() {
    let other = Tracker()
    let uses = Table(other, items: [Word("red", at: "a"), Word("blue", at: "b")])
    let colours = Table(other, items: [Word("red", at: "x")])
    let byText = colours.lookup { [$0.text] }
    let known = uses.filter { byText.contains($0.text) }
    #expect(known.all.map(\.text) == ["red"])
    tracker.adopt(other)
    let echoes = table(["b": "echo"]).filter { !known[$0.path].isEmpty }
    #expect(echoes.isEmpty)
    set("blue", at: "y", in: colours)
    #expect(known.all.map(\.text) == ["red", "blue"])
    #expect(!echoes.isEmpty)
  }

  @Test func aRowIsMadeAgainOnlyIfItReadWhatChanged() {
    let uses = table(["a": "red", "b": "blue", "c": "green"])
    let colours = table(["x": "red"])
    let byText = colours.lookup { [$0.text] }
    let known = uses.filter { !byText[$0.text].isEmpty }
    #expect(known.all.map(\.text) == ["red"])
    #expect(set("blue", at: "y", in: colours) == 1)
    #expect(known.all.map(\.text) == ["red", "blue"])
    #expect(set("pink", at: "z", in: colours) == 0)
    #expect(set("", at: "x", in: colours) == 1)
    #expect(set("pink", at: "c", in: uses) == 1)
    #expect(known.all.map(\.text) == ["blue", "pink"])
    // The job that read `green` ended with its row.
    #expect(set("green", at: "x", in: colours) == 0)
  }

  @Test func presenceAndNearnessIgnoreWhatCannotChangeThem() {
    let uses = table(["A/use": "red"])
    let colours = table(["A/x": "red", "B/x": "red"])
    let byText = colours.lookup { [$0.text] }
    let present = uses.filter { byText.contains($0.text) }
    let near = uses.flatMap { use in byText.nearest(use.text, to: use.path).map { Word($0.path.text, at: use.path) } }
    #expect(present.all.count == 1)
    #expect(near.all.map(\.text) == ["A/x"])
    #expect(set("red", at: "B/y", in: colours) == 0)
    #expect(set("", at: "A/x", in: colours) == 1)
    #expect(near.all.map(\.text) == ["B/x", "B/y"])
    set("", at: "B/x", in: colours)
    set("", at: "B/y", in: colours)
    #expect(present.isEmpty)
  }

  @Test func aMemoPassesAChangeOnToItsReaders() {
    let uses = table(["a": "A", "b": "A", "c": "B"])
    let words = table(["A/x": "one"])
    let memo = Memo<String, Int>(tracker)
    let counts = uses.compactMap { use in
      let count = memo.value(for: use.text) { words.inside(WorkspacePath(use.text)).count }
      return Word("\(count)", at: use.path)
    }
    #expect(counts.all.map(\.text) == ["1", "1", "0"])
    #expect(set("two three", at: "A/deep/y", in: words) == 3)
    #expect(counts.all.map(\.text) == ["3", "3", "0"])
  }

  @Test func groupsAndMergedTablesFollowTheirSources() {
    let first = table(["a": "x y", "b": "x"])
    let second = table(["x": "own"])
    let counts = first.lookup { [WorkspacePath($0.text)] }.derive { [Word("\($1.count)", at: $0)] }
    let merged = Table.merging([counts, second], tracker)
    #expect(merged.all.map(\.text) == ["2", "own", "1"])
    set("z", at: "a", in: first)
    #expect(merged.all.map { "\($0.path) \($0.text)" } == ["x 1", "x own", "z 1"])
  }

  @Test func aShortJobKeepsNoRoomForALongOnesReads() {
    let words = table(["a": "one"])
    _ = tracker.run { for _ in 0..<1000 { _ = words["a"] } }
    #expect(tracker.run { _ = words["a"] }.reads.capacity < 10)
  }

  @Test func nothingKeepsADroppedTableAlive() {
    let words = table(["a": "one"])
    weak var dropped: Table<Word>?
    do {
      let byText = words.lookup { [$0.text] }
      let derived = words.filter { byText.contains($0.text) }
      #expect(derived.all.count == 1)
      dropped = derived
    }
    #expect(dropped == nil)
    #expect(set("two", at: "a", in: words) == 0)
  }
}
