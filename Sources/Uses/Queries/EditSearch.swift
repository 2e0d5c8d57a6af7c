import Basics

/// Finds the edits that stories or tests reach.
struct EditSearch {
  struct Hit {
    let edit: Edit
    let steps: Int
    /// One shortest way there, without the story's own declaration unless that is the edit.
    let via: [String]
  }

  var search: Search
  private let graph: UseGraph
  private let editsByNode: [Node: [Edit]]
  private var isEdited: [Bool]

  init(for edits: [Edit], in graph: UseGraph) {
    self.graph = graph
    search = Search(graph)
    editsByNode = edits.grouped(by: \.node)
    isEdited = Array(repeating: false, count: graph.table.nodeCount)
    for edit in edits { isEdited[Int(edit.node)] = true }
  }

  /// For each start, up to `count` edits of different names, the nearest first.
  mutating func nearest(_ count: Int, from starts: [[Node]], onlyLikely: Bool, mostSteps: Int = .max) -> [[Hit]] {
    guard !editsByNode.isEmpty else { return starts.map { _ in [] } }
    return starts.batches.flatMap { batch in
      var hits = [[(edit: Edit, steps: Int)]](repeating: [], count: batch.count)
      var finished: Search.Stories = 0
      var reached: [(edit: Edit, stories: Search.Stories)] = []
      var checked = 0
      search.run(from: batch, onlyLikely: onlyLikely, mostSteps: mostSteps) { [editsByNode, isEdited] search, steps in
        for node in search.visited[checked...] where isEdited[Int(node)] {
          reached += editsByNode[node, default: []].map { ($0, 0) }
        }
        checked = search.visited.count
        for (position, (edit, known)) in reached.enumerated() {
          let stories = search.stories(reaching: edit.node) & (edit.condition.map(search.stories) ?? .max)
          guard stories != known else { continue }
          reached[position].stories = stories
          for bit in (stories & ~known & ~finished).members where !hits[bit].contains(where: edit.isSame) {
            hits[bit].append((edit, steps))
            if hits[bit].count == count { finished |= 1 << Search.Stories(bit) }
          }
        }
        return finished
      }
      return hits.enumerated().map { bit, own in
        own.map { Hit(edit: $0.edit, steps: $0.steps, via: way(to: $0.edit, ofStory: bit)) }
      }
    }
  }

  private func way(to edit: Edit, ofStory bit: Int) -> [String] {
    let table = graph.table
    let between = search.way(to: edit.node, ofStory: bit).dropFirst().filter { node in
      table.isSymbol(node) && !table[node].traits.contains(.isSynthesized) && (node != edit.node || !edit.isDirect)
    }
    return (between.map(table.fullName) + [edit.name]).uniqued()
  }
}

extension Edit {
  fileprivate func isSame(as hit: (edit: Edit, steps: Int)) -> Bool { name == hit.edit.name && path == hit.edit.path }
}
