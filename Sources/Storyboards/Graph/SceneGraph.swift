import Basics

/// Storyboards as a graph to draw. A reference is replaced by the scene behind it, where that is drawn too.
package struct SceneGraph {
  package enum Format: String {
    case mermaid, dot
  }

  struct Node {
    let id: String
    let label: String
    let isInitial: Bool
  }

  /// The nodes of one storyboard.
  struct Cluster {
    let title: String
    let nodes: [Node]
  }

  struct Edge {
    let from: String
    let to: String
    let label: String
  }

  private(set) var clusters: [Cluster] = []
  private(set) var edges: [Edge] = []

  package init(_ index: StoryboardIndex, boards: [Int]) {
    let drawnBoards = Set(boards)
    func drawnScene(for scene: StoryboardIndex.Target) -> StoryboardIndex.Target {
      guard let end = index.follow(scene), drawnBoards.contains(end.board) else { return scene }
      return end
    }

    for number in boards {
      let board = index.boards[number]
      var nodes: [Node] = []
      for (target, scene) in zip(index.scenes(in: number), board.scenes) {
        let id = Self.nodeID(of: target)
        if drawnScene(for: target) == target {
          nodes.append(Node(id: id, label: scene.name, isInitial: scene.id == board.initialID))
        }
        for segue in scene.segues {
          guard let destination = index.destination(of: segue, in: number) else { continue }
          let label = segue.identifier ?? segue.relationship ?? segue.kind
          edges.append(Edge(from: id, to: Self.nodeID(of: drawnScene(for: destination)), label: label))
        }
      }
      if !nodes.isEmpty { clusters.append(Cluster(title: board.path.text, nodes: nodes)) }
    }
  }

  private static func nodeID(of scene: StoryboardIndex.Target) -> String { "s\(scene.board)_\(scene.scene ?? 0)" }
}
