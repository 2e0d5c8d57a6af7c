/// A segue between two controllers of one file.
struct SceneLink {
  let from: Int
  let to: Int
  let isContainment: Bool
}

/// A division of a storyboard's scenes into groups. A group is named by its lowest scene.
struct ScenePartition {
  /// For each scene, the list in `members` that has it.
  private var listOfScene: [Int]
  private var members: [[Int]]
  /// The lowest scene of each list.
  private var names: [Int]

  /// Each scene in a group of its own.
  init(sceneCount: Int) {
    listOfScene = Array(0..<sceneCount)
    members = listOfScene.map { [$0] }
    names = listOfScene
  }

  func group(of scene: Int) -> Int { names[listOfScene[scene]] }

  /// The smaller group joins the larger, so that no scene moves often.
  mutating func merge(groupOf one: Int, withGroupOf other: Int) {
    var kept = listOfScene[one]
    var dissolved = listOfScene[other]
    guard kept != dissolved else { return }
    if members[kept].count < members[dissolved].count { swap(&kept, &dissolved) }
    let joining = members[dissolved]
    for scene in joining { listOfScene[scene] = kept }
    members[kept] += joining
    members[dissolved] = []
    names[kept] = min(names[kept], names[dissolved])
  }

  /// Merges neighbouring groups for as long as that raises the graph's modularity, the greatest gain first.
  mutating func mergeGroups(linkedBy links: [SceneLink]) {
    let ends = links.map { (group(of: $0.from), group(of: $0.to)) }
    var merger = GroupMerger(sceneCount: listOfScene.count, links: ends)
    while let merge = merger.makeBestMerge() { self.merge(groupOf: merge.lower, withGroupOf: merge.higher) }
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
