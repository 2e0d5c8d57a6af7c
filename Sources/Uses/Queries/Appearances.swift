import Basics
import SourceModel
import StoryIndex

/// The pictured stories in which a view, a colour, a font or a modifier is likely to be seen.
package struct Appearances {
  /// A screen, a list, a cell and a few layers of content. Further down, most ways are code that does not run.
  private static let mostSteps = 6

  private let graph: UseGraph
  private let index: StoryIndex

  package init(in graph: UseGraph, index: StoryIndex) {
    self.graph = graph
    self.index = index
  }

  /// For each view, the nearest first.
  package func stories(showing views: [DeclaredType]) -> [DeclaredType: [Story]] {
    let nodes = views.map { graph.type(of: $0).map(graph.table.constructed) }
    let found = stories(reaching: Set(nodes.compactMap { $0 }))
    return Dictionary(zip(views, nodes.map { $0.flatMap { found[$0] } ?? [] })) { first, _ in first }
  }

  /// Empty unless the declaration at this token is a colour, a font or a modifier.
  package func stories(showingStyleAt token: Int, in path: WorkspacePath) -> [Story] {
    guard let style = graph.symbols(in: path, touching: token..<token + 1).first, graph.isStyle(style) else {
      return []
    }
    return stories(reaching: [style])[style] ?? []
  }

  private func stories(reaching goals: Set<Node>) -> [Node: [Story]] {
    guard !goals.isEmpty else { return [:] }
    let roots = StoryRoots(graph, index)
    var search = Search(graph)
    var found: [Node: [(steps: Int, story: Story)]] = [:]
    for batch in index.stories.filter({ !$0.snapshots.isEmpty }).batches {
      var known: [Node: Search.Stories] = [:]
      var checked = 0
      search.run(from: batch.map(roots.nodes(of:)), onlyLikely: true, mostSteps: Self.mostSteps) { search, steps in
        for node in search.visited[checked...] where goals.contains(node) { known[node] = 0 }
        checked = search.visited.count
        for (goal, before) in known {
          known[goal] = search.stories(reaching: goal)
          found[goal, default: []] += (search.stories(reaching: goal) & ~before).members.map {
            (steps, batch[batch.startIndex + $0])
          }
        }
        return 0
      }
    }
    return found.mapValues { $0.sorted { $0.steps < $1.steps }.map(\.story) }
  }
}
