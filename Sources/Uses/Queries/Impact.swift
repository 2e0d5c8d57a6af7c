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

  /// The nearest first.
  package private(set) var stories: [Affected] = []
  package private(set) var untraceable: Change.Untraceable?
  /// The edited views that no picture covers.
  package private(set) var unreached: [EditedView] = []
  package private(set) var suites: [Suite] = []

  private let graph: UseGraph
  private let edits: [Edit]
  private let roots: StoryRoots
  private var finder: EditSearch

  package init(of change: Change, in index: StoryIndex) {
    graph = change.graph
    edits = change.edits
    roots = StoryRoots(graph, index)
    finder = EditSearch(for: edits, in: graph)
    untraceable = change.untraceable ?? change.editOfGlobalStyle(using: &finder.search)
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
    let mostSteps = isLikely ? Self.mostLikelySteps : .max
    let hits = finder.nearest(1, from: stories.map(roots.nodes(of:)), onlyLikely: isLikely, mostSteps: mostSteps)
    var found: [Story: Affected] = [:]
    for (story, hit) in zip(stories, hits) {
      found[story] = hit.first.map { Affected(story: story, isLikely: isLikely, via: $0.via, steps: $0.steps) }
    }
    return found
  }

  /// A test whose images are kept elsewhere, or were not recognised, is no story. It has to run all the same.
  private mutating func affectedTests(among tests: [CodeRange], besides pictured: [Story]) -> [CodeRange] {
    let known = Set(pictured.flatMap { roots.start(of: $0).tests })
    let others = tests.filter { !known.contains($0) }
    guard untraceable == nil else { return others }
    let hits = finder.nearest(1, from: others.map { roots.nodes(ofTests: [$0]) }, onlyLikely: false)
    return zip(others, hits).filter { !$1.isEmpty }.map(\.0)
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
    finder.search.run(from: [pictured.flatMap(roots.nodes(of:))])
    let uncovered = inViews.filter {
      table.context(of: $0.node).map { finder.search.stories(reaching: table.constructed($0)) } == 0
    }
    return uncovered.map { EditedView(name: $0.name, path: $0.path) }.uniqued()
  }

}
