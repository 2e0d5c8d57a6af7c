import Basics

/// Scenes that could leave their storyboard together.
package struct SceneGroup {
  /// In the file's order.
  package let scenes: [Int]
  /// A name for their file.
  package let name: String
  package let innerSegues: Int
  package let crossingSegues: Int

  /// Whether this group has fewer crossing segues for each scene. Of two that are equal, the earlier in the file wins.
  fileprivate func isBetterSplit(than other: SceneGroup) -> Bool {
    // The two fractions are compared without dividing.
    let own = crossingSegues * other.scenes.count
    let others = other.crossingSegues * scenes.count
    if own != others { return own < others }
    return scenes.lexicographicallyPrecedes(other.scenes)
  }
}

extension Storyboard {
  /// Groups with many segues among themselves and few to the rest, the best first.
  package var suggestedGroups: [SceneGroup] {
    let links = links
    var partition = units
    partition.mergeGroups(linkedBy: links)
    let controllers = scenes.indices.filter { scenes[$0].reference == nil }
    var linksByGroup: [Int: [SceneLink]] = [:]
    for link in links {
      for end in Set([link.from, link.to].map(partition.group(of:))) { linksByGroup[end, default: []].append(link) }
    }
    var groups: [SceneGroup] = []
    for (name, members) in Dictionary(grouping: controllers, by: partition.group(of:)) {
      let isWorthAFile = members.count > 1 && members.count < controllers.count
      guard isWorthAFile, !members.contains(where: isPinned) else { continue }
      groups.append(group(of: members, links: linksByGroup[name, default: []]))
    }
    return groups.sorted { $0.isBetterSplit(than: $1) }
  }

  private func group(of members: [Int], links: [SceneLink]) -> SceneGroup {
    let inside = Set(members)
    let inner = links.filter { inside.contains($0.from) && inside.contains($0.to) }
    let entering = links.filter { !inside.contains($0.from) && inside.contains($0.to) }
    let leaving = links.filter { inside.contains($0.from) && !inside.contains($0.to) }
    // The scene through which the group is entered describes it best.
    let namingOrder = entering.prefix(1).map(\.to) + members
    return SceneGroup(
      scenes: members, name: fileName(after: namingOrder) ?? "Scenes", innerSegues: inner.count,
      crossingSegues: entering.count + leaving.count)
  }

  /// From the first of the scenes that has a class or an identifier: `Cart` for a `CartViewController`.
  private func fileName(after candidates: [Int]) -> String? {
    let names = candidates.compactMap { scenes[$0].className ?? scenes[$0].identifier }
    guard let name = names.first?.dropping("TableViewController", "ViewController", "Controller", "VC") else {
      return nil
    }
    return String(utf8: name.utf8.filter { $0.isLetter || $0.isDigit }).nonEmpty
  }
}
