import Basics

/// Storyboards as the text of a graph. A reference is replaced by the scene behind it, where that is drawn too.
package struct SceneGraph {
  package enum Format: String {
    case mermaid, dot
  }

  private var clusters: [(title: String, nodes: [(id: String, label: String, isInitial: Bool)])] = []
  private var edges: [(from: String, to: String, label: String)] = []

  package init(_ index: StoryboardIndex, boards: [Int]) {
    let drawn = { (scene: StoryboardIndex.Target) in
      index.follow(scene).flatMap { boards.contains($0.board) ? $0 : nil } ?? scene
    }
    let id = { (scene: StoryboardIndex.Target) in "s\(scene.board)_\(scene.scene ?? 0)" }
    for board in boards {
      let scenes = zip(index.scenes(in: board), index.boards[board].scenes)
      let nodes = scenes.filter { drawn($0.0) == $0.0 }.map {
        (id($0), $1.name, $1.id == index.boards[board].initialID)
      }
      if !nodes.isEmpty { clusters.append((index.boards[board].path, nodes)) }
      edges += scenes.flatMap { target, scene in
        scene.segues.compactMap { segue in
          index.destination(of: segue, in: board).map {
            (id(target), id(drawn($0)), segue.identifier ?? segue.relationship ?? segue.kind)
          }
        }
      }
    }
  }

  package func text(_ format: Format) -> String { (format == .mermaid ? mermaid : dot).joined(separator: "\n") }

  private var mermaid: [String] {
    let quoted = { (text: String) in
      let isPlain = { (scalar: Unicode.Scalar) in
        scalar.properties.isXIDContinue || " ./-".unicodeScalars.contains(scalar)
      }
      return "\"" + text.unicodeScalars.map { isPlain($0) ? String($0) : "#\($0.value);" }.joined() + "\""
    }
    let groups = clusters.enumerated().flatMap { number, cluster in
      ["  subgraph b\(number)[\(quoted(cluster.title))]"]
        + cluster.nodes.map { $2 ? "    \($0)([\(quoted($1))])" : "    \($0)[\(quoted($1))]" } + ["  end"]
    }
    return ["flowchart LR"] + groups + edges.map { "  \($0) -->|\(quoted($2))| \($1)" }
  }

  private var dot: [String] {
    let quoted = { (text: String) in
      "\""
        + text.replacingAll("\\", with: "\\\\").replacingAll("\"", with: "\\\"").replacingAll("&", with: "&amp;").lines
        .joined(separator: "\\n") + "\""
    }
    let groups = clusters.enumerated().flatMap { number, cluster in
      ["  subgraph cluster_\(number) {", "    label=\(quoted(cluster.title));"]
        + cluster.nodes.map { "    \($0) [label=\(quoted($1))\($2 ? ", penwidth=2" : "")];" } + ["  }"]
    }
    return ["digraph storyboards {", "  rankdir=LR;", "  node [shape=box, style=rounded];"] + groups
      + edges.map { "  \($0) -> \($1) [label=\(quoted($2))];" } + ["}"]
  }
}
