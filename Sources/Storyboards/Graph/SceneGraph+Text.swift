import Basics

extension SceneGraph {
  package func text(_ format: Format) -> String {
    switch format {
    case .mermaid: mermaidLines.joined(separator: "\n")
    case .dot: dotLines.joined(separator: "\n")
    }
  }

  private var mermaidLines: [String] {
    var lines = ["flowchart LR"]
    for (number, cluster) in clusters.enumerated() {
      lines.append("  subgraph b\(number)[\(mermaidString(cluster.title))]")
      for node in cluster.nodes {
        let box = "[\(mermaidString(node.label))]"
        // Parentheses round the box's ends.
        lines.append(node.isInitial ? "    \(node.id)(\(box))" : "    \(node.id)\(box)")
      }
      lines.append("  end")
    }
    for edge in edges {
      lines.append("  \(edge.from) -->|\(mermaidString(edge.label))| \(edge.to)")
    }
    return lines
  }

  private var dotLines: [String] {
    var lines = ["digraph storyboards {", "  rankdir=LR;", "  node [shape=box, style=rounded];"]
    for (number, cluster) in clusters.enumerated() {
      lines.append("  subgraph cluster_\(number) {")
      lines.append("    label=\(dotString(cluster.title));")
      for node in cluster.nodes {
        let emphasis = node.isInitial ? ", penwidth=2" : ""
        lines.append("    \(node.id) [label=\(dotString(node.label))\(emphasis)];")
      }
      lines.append("  }")
    }
    for edge in edges {
      lines.append("  \(edge.from) -> \(edge.to) [label=\(dotString(edge.label))];")
    }
    lines.append("}")
    return lines
  }
}

/// Mermaid reads markup even between quotes, so all but the plainest characters are written by number.
private func mermaidString(_ text: String) -> String {
  var escaped = ""
  for scalar in text.unicodeScalars {
    let isPlain = scalar.properties.isXIDContinue || " ./-".unicodeScalars.contains(scalar)
    escaped += isPlain ? String(scalar) : "#\(scalar.value);"
  }
  return "\"\(escaped)\""
}

private func dotString(_ text: String) -> String {
  let escaped = text.replacingAll("\\", with: "\\\\").replacingAll("\"", with: "\\\"").replacingAll("&", with: "&amp;")
  let oneLine = escaped.lines.joined(separator: "\\n")
  return "\"\(oneLine)\""
}
