import Basics

/// Scenes that could leave their storyboard together.
package struct SceneGroup {
  package let scenes: [Int]
  /// A name for their file.
  package let name: String
  package let innerSegues: Int
  package let crossingSegues: Int
}

extension Storyboard {
  /// Segues between two controllers of this file.
  var links: [(from: Int, to: Int, segue: Segue)] {
    scenes.enumerated().flatMap { from, scene in
      scene.segues.compactMap { segue in
        self.scene(withID: segue.destination).flatMap {
          scenes[$0].reference == nil && $0 != from ? (from, $0, segue) : nil
        }
      }
    }
  }

  /// For each scene, the lowest scene of its unit: a container with its root, embedded and split children.
  var units: [Int] {
    var units = Array(scenes.indices)
    for (from, to, segue) in links where segue.isContainment { Self.merge(units[from], units[to], in: &units) }
    return units
  }

  /// Merges neighbouring groups for as long as that raises the graph's modularity, the greatest gain first.
  package var suggestedGroups: [SceneGroup] {
    let links = links
    var groups = units
    while true {
      var (degrees, weights) = ([Int](repeating: 0, count: scenes.count), [Int: Int]())
      for link in links {
        let (one, other) = (groups[link.from], groups[link.to])
        degrees[one] += 1
        degrees[other] += 1
        if one != other { weights[min(one, other) * scenes.count + max(one, other), default: 0] += 1 }
      }
      let gains = weights.map { pair, weight in
        (gain: 2 * links.count * weight - degrees[pair / scenes.count] * degrees[pair % scenes.count], pair: pair)
      }
      guard let best = gains.max(by: { ($0.gain, $1.pair) < ($1.gain, $0.pair) }), best.gain > 0 else { break }
      Self.merge(best.pair / scenes.count, best.pair % scenes.count, in: &groups)
    }
    let controllers = scenes.indices.filter { scenes[$0].reference == nil }
    let found = Dictionary(grouping: controllers) { groups[$0] }.values.filter { members in
      members.count > 1 && members.count < controllers.count && !members.contains { isPinned($0) }
    }
    return found.map { members in
      let inside = Set(members)
      let entry = links.first { !inside.contains($0.from) && inside.contains($0.to) }?.to
      let named = ([entry].compactMap { $0 } + members).lazy.compactMap {
        scenes[$0].className ?? scenes[$0].identifier
      }.first
      let name = (named ?? "Scenes").dropping("TableViewController", "ViewController", "Controller", "VC")
      return SceneGroup(
        scenes: members, name: String(utf8: name.utf8.filter { $0.isLetter || $0.isDigit }).nonEmpty ?? "Scenes",
        innerSegues: links.count { inside.contains($0.from) && inside.contains($0.to) },
        crossingSegues: links.count { inside.contains($0.from) != inside.contains($0.to) })
    }.sorted {
      ($0.crossingSegues * $1.scenes.count, $0.scenes[0]) < ($1.crossingSegues * $0.scenes.count, $1.scenes[0])
    }
  }

  /// The app is launched through these, by the file's name.
  func isPinned(_ scene: Int) -> Bool { scenes[scene].id == initialID || scenes[scene].kind == "application" }

  private static func merge(_ one: Int, _ other: Int, in groups: inout [Int]) {
    for index in groups.indices where groups[index] == max(one, other) { groups[index] = min(one, other) }
  }
}
