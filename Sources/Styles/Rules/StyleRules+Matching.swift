// Whether a definition matches a use, and how well.
extension StyleRules {
  private typealias Group = StyleIdentifier.Group

  /// A definition's groups laid against a use's.
  private struct GroupMatch {
    let score: Int
    /// Some of the definition's groups would have to lie further out than the use's.
    let needsOuterGroups: Bool
  }

  /// Higher than any sum of weights, and low enough that two of them fit in an `Int`.
  private static let exactScore = (1 << 62) - 2
  /// Weights grow fourfold with each level, so only this many of the innermost levels can have their own.
  private static let weightedLevels = 28
  private static let pointsForName = 2
  private static let pointsForVariant = 4
  /// Enough to beat the same definition without a theme, and nothing else.
  private static let pointsForTheme = 1
  /// A bare token matches in any group, with less than any group would give it.
  private static let pointsForBareToken = 1

  /// Nil is no match. With `themesFirst`, any themed match beats any plain one.
  func score(of definition: StyleIdentifier, for use: StyleIdentifier, theme: String?, themesFirst: Bool) -> Int? {
    guard definition.theme == nil || definition.theme == theme else { return nil }
    guard let match = match(definition, to: use), !match.needsOuterGroups else { return nil }
    guard definition.theme != nil else { return match.score }
    return match.score + (themesFirst ? Self.exactScore : Self.pointsForTheme)
  }

  /// Whether some theme would make it match, with more groups around those that are known unless `isClosed`.
  func mayMatch(_ definition: StyleIdentifier, _ use: StyleIdentifier, isClosed: Bool) -> Bool {
    guard let match = match(definition, to: use) else { return false }
    return !isClosed || !match.needsOuterGroups
  }

  private func match(_ definition: StyleIdentifier, to use: StyleIdentifier) -> GroupMatch? {
    switch self {
    case .named: Self.matchByName(definition, to: use)
    case .wildcard: Self.matchByPosition(definition, to: use)
    }
  }

  /// Looks for each of the definition's groups among the use's, from the token outward.
  private static func matchByName(_ definition: StyleIdentifier, to use: StyleIdentifier) -> GroupMatch? {
    guard definition.token == use.token else { return nil }
    if definition.groups == use.groups { return GroupMatch(score: exactScore, needsOuterGroups: false) }
    var score = definition.groups.isEmpty ? pointsForBareToken : 0
    var remaining = use.groups[...]
    for wanted in definition.groups.reversed() {
      guard let position = remaining.lastIndex(where: { $0.name == wanted.name }) else {
        return GroupMatch(score: score, needsOuterGroups: true)
      }
      var points = pointsForName
      if let variant = wanted.variant {
        guard variant == use.groups[position].variant else { return nil }
        points += pointsForVariant
      }
      score += points * weight(at: position, of: use.groups.count)
      remaining = use.groups[..<position]
    }
    return GroupMatch(score: score, needsOuterGroups: false)
  }

  /// Pairs the groups from the token outward. The token is a piece like them: it can be `*`, or have a variant.
  private static func matchByPosition(_ definition: StyleIdentifier, to use: StyleIdentifier) -> GroupMatch? {
    let tokenPieces = StyleIdentifier.groups(in: definition.token)
    if definition.token != use.token {
      let found = StyleIdentifier.groups(in: use.token).first
      guard let wanted = tokenPieces.first, accepts(wanted, found) else { return nil }
    }
    guard zip(definition.groups.reversed(), use.groups.reversed()).allSatisfy(accepts) else { return nil }

    let pieces = definition.groups + tokenPieces
    var score = 0
    for (position, piece) in pieces.enumerated() {
      var points = 0
      if !piece.isStar { points += pointsForName }
      if piece.variant != nil { points += pointsForVariant }
      score += points * weight(at: position, of: pieces.count)
    }
    let unpaired = definition.groups.dropLast(use.groups.count)
    return GroupMatch(score: score, needsOuterGroups: unpaired.contains { !accepts($0, nil) })
  }

  /// A plain `*` accepts even the absence of a group.
  private static func accepts(_ wanted: Group, _ found: Group?) -> Bool {
    guard wanted.isStar || wanted.name == found?.name else { return false }
    return wanted.variant == nil || wanted.variant == found?.variant
  }

  private static func weight(at position: Int, of count: Int) -> Int {
    let unweightedLevels = max(0, count - weightedLevels)
    let level = max(0, position - unweightedLevels)
    return 1 << (2 * level)
  }
}
