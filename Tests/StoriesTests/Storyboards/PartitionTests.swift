import Testing

@testable import Storyboards

@Suite struct PartitionTests {
  /// The definition: weigh every pair of groups before each merge.
  private func plainGroups(sceneCount: Int, links: [SceneLink]) -> [Int] {
    var groups = Array(0..<sceneCount)
    while true {
      let ends = links.map { [groups[$0.from], groups[$0.to]].sorted() }
      let merges = ends.filter { $0[0] != $0[1] }.map { pair in
        let degrees = pair.map { group in ends.joined().count { $0 == group } }
        let between = ends.count { $0 == pair }
        let gain = 2 * links.count * between - degrees[0] * degrees[1]
        return GroupMerger.Merge(gain: gain, lower: pair[0], higher: pair[1])
      }
      guard let best = merges.min(), best.gain > 0 else { return groups }
      groups = groups.map { $0 == best.higher ? best.lower : $0 }
    }
  }

  @Test(arguments: 0..<40) func theBestMergeAlwaysComesFirst(seed: Int) {
    var random = Seeded(seed)
    let sceneCount = 20
    // Few sources make hubs.
    let sourceCount = Int.random(in: 1...sceneCount, using: &random)
    let links = (0..<10 + seed).map { _ in
      let from = Int.random(in: 0..<sourceCount, using: &random)
      return SceneLink(from: from, to: Int.random(in: 0..<sceneCount, using: &random), isContainment: false)
    }
    var partition = ScenePartition(sceneCount: sceneCount)
    partition.mergeGroups(linkedBy: links)
    #expect((0..<sceneCount).map(partition.group(of:)) == plainGroups(sceneCount: sceneCount, links: links))
  }
}
