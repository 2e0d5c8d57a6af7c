/// A segue between two controllers of one file.
struct SceneLink {
  let from: Int
  let to: Int
  let isContainment: Bool
}

/// A division of a storyboard's scenes into groups. A group is named by its lowest scene.
struct ScenePartition {
  private struct GroupPair: Hashable {
    let lower: Int
    let higher: Int
  }

  private var groupOfScene: [Int]

  /// Each scene in a group of its own.
  init(sceneCount: Int) { groupOfScene = Array(0..<sceneCount) }

  func group(of scene: Int) -> Int { groupOfScene[scene] }

  mutating func merge(groupOf one: Int, withGroupOf other: Int) {
    let kept = min(group(of: one), group(of: other))
    let dissolved = max(group(of: one), group(of: other))
    for scene in groupOfScene.indices where groupOfScene[scene] == dissolved { groupOfScene[scene] = kept }
  }

  /// Merges neighbouring groups for as long as that raises the graph's modularity, the greatest gain first.
  mutating func mergeGroups(linkedBy links: [SceneLink]) {
    while let pair = bestMerge(links: links) { merge(groupOf: pair.lower, withGroupOf: pair.higher) }
  }

  /// Nil if no merge gains anything.
  private func bestMerge(links: [SceneLink]) -> GroupPair? {
    var degrees = [Int](repeating: 0, count: groupOfScene.count)
    var linksBetween: [GroupPair: Int] = [:]
    for link in links {
      let from = group(of: link.from)
      let to = group(of: link.to)
      degrees[from] += 1
      degrees[to] += 1
      if from != to { linksBetween[GroupPair(lower: min(from, to), higher: max(from, to)), default: 0] += 1 }
    }
    var best: GroupPair?
    var bestGain = 0
    for (pair, count) in linksBetween {
      // The links between the two, less those that chance would give, scaled so that it stays a whole number.
      let gain = 2 * links.count * count - degrees[pair.lower] * degrees[pair.higher]
      if gain > bestGain {
        best = pair
        bestGain = gain
      } else if gain == bestGain, let rival = best, (pair.lower, pair.higher) < (rival.lower, rival.higher) {
        // A dictionary's order differs from run to run, and the answer must not.
        best = pair
      }
    }
    return best
  }
}

extension Storyboard {
  /// Leaves out the segues to references, and those from a scene to itself.
  var links: [SceneLink] {
    var links: [SceneLink] = []
    for from in scenes.indices {
      for segue in scenes[from].segues {
        guard let to = scene(withID: segue.destination), to != from, scenes[to].reference == nil else { continue }
        links.append(SceneLink(from: from, to: to, isContainment: segue.isContainment))
      }
    }
    return links
  }

  /// The scenes in units that stay together: a container with its root, embedded and split children.
  var units: ScenePartition {
    var units = ScenePartition(sceneCount: scenes.count)
    for link in links where link.isContainment { units.merge(groupOf: link.from, withGroupOf: link.to) }
    return units
  }
}
