/// Finds the merges of groups of scenes that raise a graph's modularity most, without weighing every pair each time.
///
/// A merge only lowers the gain of the pairs that it gives no further link, so an old gain is an upper bound, and is
/// worked out anew only when it is the best. A hub would still outdate all its pairs with each merge. They therefore
/// wait in bundles, in an order that does not depend on the hub, and only the best of each bundle competes.
struct GroupMerger {
  /// The better merge is the lesser. Of two with equal gains, that is the one with the lower names.
  struct Merge: Comparable {
    let gain: Int
    let lower: Int
    let higher: Int

    static func < (left: Self, right: Self) -> Bool {
      (right.gain, left.lower, left.higher) < (left.gain, right.lower, right.higher)
    }
  }

  private struct Group {
    /// Its lowest scene.
    var name: Int
    /// How many ends of links it has.
    var degree = 0
    /// How many links it has with each other group.
    var links: [Int: Int] = [:]
  }

  /// The neighbours with which one group has the same number of links.
  private struct Bundle: Hashable {
    let hub: Int
    let linkCount: Int
  }

  /// A group as it was when it joined a bundle. The lesser gives the better merge.
  private struct Neighbour: Comparable {
    let group: Int
    let degree: Int
    let name: Int

    static func < (left: Self, right: Self) -> Bool { (left.degree, left.name) < (right.degree, right.name) }
  }

  /// No merge in the bundle is better than this one.
  private struct Offer: Comparable {
    let merge: Merge
    let bundle: Bundle

    static func < (left: Self, right: Self) -> Bool { left.merge < right.merge }
  }

  private let linkTotal: Int
  private var groups: [Group]
  private var bundles: [Bundle: Heap<Neighbour>] = [:]
  private var offers = Heap<Offer>()
  /// The one offer of each bundle that counts.
  private var standing: [Bundle: Merge] = [:]

  /// Each link is given by the names of the groups at its ends.
  init(sceneCount: Int, links: [(Int, Int)]) {
    linkTotal = links.count
    groups = (0..<sceneCount).map { Group(name: $0) }
    for (from, to) in links {
      groups[from].degree += 1
      groups[to].degree += 1
      if from != to { addLinks(1, between: from, and: to) }
    }
    for group in groups.indices {
      for other in groups[group].links.keys where group < other { queue(group, with: other) }
    }
  }

  /// Nil if no merge gains anything.
  mutating func makeBestMerge() -> Merge? {
    while let offer = offers.least, offer.merge.gain > 0 {
      offers.removeLeast()
      let bundle = offer.bundle
      guard standing[bundle] == offer.merge else { continue }
      standing[bundle] = nil
      guard let neighbour = bestNeighbour(in: bundle) else { continue }
      let merge = weigh(bundle.hub, with: neighbour)
      // It is also a bound for what the bundle holds after this merge.
      makeOffer(merge, for: bundle)
      guard merge == offer.merge else { continue }
      join(bundle.hub, neighbour)
      return merge
    }
    return nil
  }

  /// Drops the pairs that are no longer the bundle's, and queues anew those whose neighbour has grown.
  private mutating func bestNeighbour(in bundle: Bundle) -> Int? {
    while let neighbour = bundles[bundle]?.least {
      let belongs = groups[bundle.hub].links[neighbour.group] == bundle.linkCount
      if belongs, groups[neighbour.group].degree == neighbour.degree { return neighbour.group }
      bundles[bundle]?.removeLeast()
      if belongs { queue(bundle.hub, with: neighbour.group) }
    }
    return nil
  }

  private func weigh(_ one: Int, with other: Int) -> Merge {
    // The links between the two, less those that chance would give, scaled so that it stays a whole number.
    let gain = 2 * linkTotal * groups[one].links[other, default: 0] - groups[one].degree * groups[other].degree
    let names = (groups[one].name, groups[other].name)
    return Merge(gain: gain, lower: min(names.0, names.1), higher: max(names.0, names.1))
  }

  private mutating func queue(_ one: Int, with other: Int) {
    let (hub, group) = groups[one].degree >= groups[other].degree ? (one, other) : (other, one)
    let bundle = Bundle(hub: hub, linkCount: groups[hub].links[group, default: 0])
    let neighbour = Neighbour(group: group, degree: groups[group].degree, name: groups[group].name)
    bundles[bundle, default: Heap()].insert(neighbour)
    makeOffer(weigh(hub, with: group), for: bundle)
  }

  private mutating func makeOffer(_ merge: Merge, for bundle: Bundle) {
    if let earlier = standing[bundle], earlier <= merge { return }
    standing[bundle] = merge
    offers.insert(Offer(merge: merge, bundle: bundle))
  }

  /// The group with fewer neighbours hands them to the other.
  private mutating func join(_ one: Int, _ other: Int) {
    let (kept, dissolved) = groups[one].links.count >= groups[other].links.count ? (one, other) : (other, one)
    let joining = groups[dissolved]
    groups[dissolved].links = [:]
    groups[kept].name = min(groups[kept].name, joining.name)
    groups[kept].degree += joining.degree
    for (neighbour, count) in joining.links {
      groups[neighbour].links[dissolved] = nil
      guard neighbour != kept else { continue }
      addLinks(count, between: kept, and: neighbour)
      queue(kept, with: neighbour)
    }
  }

  private mutating func addLinks(_ count: Int, between one: Int, and other: Int) {
    groups[one].links[other, default: 0] += count
    groups[other].links[one, default: 0] += count
  }
}
