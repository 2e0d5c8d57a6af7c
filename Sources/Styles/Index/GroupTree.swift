import Basics

/// The styles of one token, arranged by their groups from the innermost outward, as the rules read them.
///
/// A search passes over the branches that cannot fit a use. The rules still decide about the styles that it gives.
struct GroupTree {
  private typealias Group = StyleIdentifier.Group

  private struct Node {
    /// The styles that have no further group.
    var styles: [Int] = []
    /// Those, and the styles of all nodes below.
    var allStyles: [Int] = []
    /// By the next group's name, and then by its variant.
    var children: [String: [String?: Int]] = [:]
  }

  /// A node, with the use's groups that lie further out than those that led to it.
  private struct Step {
    let node: Int
    let remaining: ArraySlice<Group>
  }

  private static let root = 0

  private var nodes = [Node()]

  mutating func add(_ style: Int, identifiedBy identifier: StyleIdentifier) {
    var node = Self.root
    for group in identifier.groups.reversed() {
      node = makeChild(of: node, for: group)
      nodes[node].allStyles.append(style)
    }
    nodes[node].styles.append(style)
  }

  /// Offers each style that may match to `accepts`, in no order, and stops at the first that it accepts.
  func contains(for context: StyleIndex.Context, rules: StyleRules, where accepts: (Int) -> Bool) -> Bool {
    var pending = [Step(node: Self.root, remaining: context.identifier.groups[...])]
    while let step = pending.popLast() {
      if nodes[step.node].styles.contains(where: accepts) { return true }
      let isOpen = context.reach != .closed
      if isOpen, containsNeedingOuterGroups(after: step, rules: rules, where: accepts) { return true }
      switch rules {
      case .named: pending += stepsByName(after: step)
      case .wildcard: pending += stepsByPosition(after: step, isOpen: isOpen)
      }
    }
    return false
  }

  /// Among the styles whose next group only an unknown outer group can supply.
  private func containsNeedingOuterGroups(after step: Step, rules: StyleRules, where accepts: (Int) -> Bool) -> Bool {
    guard rules == .named || step.remaining.isEmpty else { return false }
    return nodes[step.node].children.contains { name, variants in
      if step.remaining.contains(where: { $0.name == name }) { return false }
      return variants.values.contains { nodes[$0].allStyles.contains(where: accepts) }
    }
  }

  /// Any group may come next, and of several with one name the innermost counts.
  private func stepsByName(after step: Step) -> [Step] {
    var seen = Set<String>()
    var steps: [Step] = []
    for position in step.remaining.indices.reversed() {
      let group = step.remaining[position]
      guard seen.insert(group.name).inserted else { continue }
      let fitting = children(of: step.node, named: group.name, accepting: group.variant)
      steps += fitting.map { Step(node: $0, remaining: step.remaining[..<position]) }
    }
    return steps
  }

  /// The innermost group comes next. Where there is none and can be none, only a plain `*` fits.
  private func stepsByPosition(after step: Step, isOpen: Bool) -> [Step] {
    if isOpen, step.remaining.isEmpty { return [] }
    let group = step.remaining.last ?? Group(name: StyleIdentifier.star)
    let names = group.isStar ? [group.name] : [group.name, StyleIdentifier.star]
    let fitting = names.flatMap { children(of: step.node, named: $0, accepting: group.variant) }
    return fitting.map { Step(node: $0, remaining: step.remaining.dropLast()) }
  }

  /// A group without a variant accepts any.
  private func children(of node: Int, named name: String, accepting variant: String?) -> [Int] {
    guard let byVariant = nodes[node].children[name] else { return [] }
    let variants: [String?] = variant == nil ? [nil] : [nil, variant]
    return variants.compactMap { byVariant[$0] }
  }

  private mutating func makeChild(of node: Int, for group: Group) -> Int {
    if let existing = nodes[node].children[group.name]?[group.variant] { return existing }
    let child = nodes.count
    nodes.append(Node())
    nodes[node].children[group.name, default: [:]][group.variant] = child
    return child
  }
}
