import Basics
import StoryIndex

/// The stories that a change may make look different.
package struct Impact {
  package struct Affected {
    package let story: Story
    package let isLikely: Bool
    /// One shortest way to an edit. Empty for a story that is selected only because all are.
    package let via: [String]
    fileprivate let steps: Int
  }

  package struct EditedView: Hashable {
    package let name: String
    package let path: WorkspacePath
  }

  /// Within this many steps between types, most stories really change. It orders a review, and never skips a test.
  private static let mostLikelySteps = 3
  /// An appearance proxy takes its colours and fonts from close by.
  private static let mostStylingSteps = 2

  /// The nearest first.
  package private(set) var stories: [Affected] = []
  package private(set) var untraceable: Change.Untraceable?
  /// The edited views that no picture covers.
  package private(set) var unreached: [EditedView] = []
  package private(set) var suites: [Suite] = []

  private let graph: UseGraph
  private let edits: [Edit]
  private let roots: StoryRoots
  private var search: Search

  package init(of change: Change, in index: StoryIndex) {
    graph = change.graph
    edits = change.edits
    roots = StoryRoots(graph, index)
    search = Search(graph)
    untraceable = change.untraceable
    if untraceable == nil, !edits.isEmpty { untraceable = editOfGlobalStyle() }
    let all = index.stories
    var found = affected(among: all, isLikely: true)
    found.merge(affected(among: all.filter { found[$0] == nil }, isLikely: false)) { likely, _ in likely }
    let pictured = all.filter { !$0.snapshots.isEmpty }
    unreached = editedViews(outside: pictured)
    let others = untraceable == nil ? [] : all.filter { found[$0] == nil }
    stories =
      all.compactMap { found[$0] }.sorted(by: Self.isNearer)
      + others.map { Affected(story: $0, isLikely: false, via: [], steps: .max) }
    let recorded = stories.map(\.story) + change.images.flatMap(index.stories(showing:))
    let tests = change.tests + affectedTests(among: index.snapshotTests, besides: pictured)
    suites = Suite.recording(recorded, besides: tests, roots: roots)
  }

  private static func isNearer(_ left: Affected, _ right: Affected) -> Bool {
    (left.isLikely ? 0 : 1, left.steps, left.via.count) < (right.isLikely ? 0 : 1, right.steps, right.via.count)
  }

  private mutating func affected(among stories: [Story], isLikely: Bool) -> [Story: Affected] {
    let ways = nearestEdits(from: stories, isLikely: isLikely, startingAt: roots.nodes(of:))
    return Dictionary(
      uniqueKeysWithValues: ways.map {
        ($0.start, Affected(story: $0.start, isLikely: isLikely, via: $0.via, steps: $0.steps))
      })
  }

  /// A test whose images are kept elsewhere, or were not recognised, is no story. It has to run all the same.
  private mutating func affectedTests(among tests: [CodeRange], besides pictured: [Story]) -> [CodeRange] {
    let known = Set(pictured.flatMap { roots.start(of: $0).tests })
    let others = tests.filter { !known.contains($0) }
    guard untraceable == nil else { return others }
    return nearestEdits(from: others, isLikely: false) { [roots] in roots.nodes(ofTests: [$0]) }.map(\.start)
  }

  private mutating func nearestEdits<Start>(from starts: [Start], isLikely: Bool, startingAt nodes: (Start) -> [Node])
    -> [(start: Start, via: [String], steps: Int)]
  {
    guard !edits.isEmpty else { return [] }
    var found: [(start: Start, via: [String], steps: Int)] = []
    let editsByNode = edits.grouped(by: \.node)
    let isEdited = Self.flags(editsByNode.keys, count: graph.table.nodeCount)
    for batch in starts.batches {
      var hits: [(bit: Int, edit: Edit, steps: Int)] = []
      var finished: Search.Stories = 0
      var reachedEdits: [Edit] = []
      var checked = 0
      let mostSteps = isLikely ? Self.mostLikelySteps : .max
      search.run(from: batch.map(nodes), onlyLikely: isLikely, mostSteps: mostSteps) { search, steps in
        for node in search.visited[checked...] where isEdited[Int(node)] { reachedEdits += editsByNode[node] ?? [] }
        checked = search.visited.count
        for edit in reachedEdits {
          let arrived = search.stories(reaching: edit.node) & (edit.condition.map(search.stories) ?? .max) & ~finished
          hits += arrived.members.map { ($0, edit, steps) }
          finished |= arrived
        }
        return finished
      }
      found += hits.map { (batch[batch.startIndex + $0.bit], way(to: $0.edit, ofStory: $0.bit), $0.steps) }
    }
    return found
  }

  private static func flags(_ nodes: some Sequence<Node>, count: Int) -> [Bool] {
    var flags = Array(repeating: false, count: count)
    for node in nodes { flags[Int(node)] = true }
    return flags
  }

  /// Without the story's own declaration, unless that is the edit.
  private func way(to edit: Edit, ofStory bit: Int) -> [String] {
    let table = graph.table
    let between = search.way(to: edit.node, ofStory: bit).dropFirst().filter { node in
      table.isSymbol(node) && !table[node].traits.contains(.isSynthesized) && (node != edit.node || !edit.isDirect)
    }
    return (between.map(table.fullName) + [edit.name]).uniqued()
  }

  /// All pictured stories are searched as one. That can only take a view for covered, so it raises no false alarm.
  private mutating func editedViews(outside pictured: [Story]) -> [EditedView] {
    let table = graph.table
    let inViews = edits.filter { edit in
      guard edit.isDirect, !table[edit.node].traits.contains(.isSynthesized), let type = table.context(of: edit.node)
      else { return false }
      return graph.isShippedView(type)
    }
    guard !inViews.isEmpty else { return [] }
    search.run(from: [pictured.flatMap(roots.nodes(of:))])
    let uncovered = inViews.filter {
      table.context(of: $0.node).map { search.stories(reaching: table.constructed($0)) } == 0
    }
    return uncovered.map { EditedView(name: $0.name, path: $0.path) }.uniqued()
  }

  /// An edit to a colour that an appearance proxy gives to every view.
  private mutating func editOfGlobalStyle() -> Change.Untraceable? {
    let table = graph.table
    var stylists: [Node] = []
    graph.forEachBody { node, body in if body.stylesEverything { stylists.append(node) } }
    guard !stylists.isEmpty else { return nil }
    search.run(from: [stylists], onlyLikely: true, mostSteps: Self.mostStylingSteps)
    for edit in edits where edit.condition == nil && search.stories(reaching: edit.node) != 0 {
      let way = search.way(to: edit.node, ofStory: 0)
      guard way.allSatisfy(table.isSymbol), way.dropFirst().allSatisfy({ table[$0].kind == .property }),
        graph.isStyle(edit.node) || way.count == 1
      else { continue }
      let reason = "`\(table.fullName(of: way[0]))` gives `\(edit.name)` to views that do not name it"
      return Change.Untraceable(path: edit.path, reason: reason)
    }
    return nil
  }
}
