import Basics

// The asset names that the library derives from an identifier.
extension StyleRules {
  /// The parts of an asset's name, before they are joined with the separator.
  private typealias NameParts = [String]

  /// The number of names multiplies with each group, so the list is cut off.
  package static let imageNameLimit = 1024
  /// Bounds the work for an absurdly deep identifier.
  private static let groupLimit = 64
  /// The releases with wildcards put `*` in front of a name until it has this many parts.
  private static let paddedPartCount = 6

  /// The asset names that a `StylableImage` tries, in order.
  package func imageNames(for use: StyleIdentifier, theme: String?, separator: String = "_") -> [String] {
    let plain = combinations(of: use.groups).map { $0 + [use.token] }
    let names: [NameParts]
    switch self {
    case .named: names = Self.themed(plain, theme: theme)
    case .wildcard: names = plain + plain.flatMap(Self.shortened) + Self.padded(plain, groupCount: use.groups.count)
    }
    return names.prefix(Self.imageNameLimit).map { $0.joined(separator: separator) }
  }

  /// Each name with the theme in front, and then without.
  private static func themed(_ names: [NameParts], theme: String?) -> [NameParts] {
    guard let theme else { return names }
    return names.flatMap { [[theme] + $0, $0] }
  }

  /// The name with one, two and so on of its leading stars left out.
  private static func shortened(_ name: NameParts) -> [NameParts] {
    let leadingStars = name.dropLast().prefix { $0 == StyleIdentifier.star }
    return leadingStars.indices.map { Array(name.dropFirst($0 + 1)) }
  }

  /// All the names with one more star in front, then all with two, and so on.
  private static func padded(_ names: [NameParts], groupCount: Int) -> [NameParts] {
    var padded: [NameParts] = []
    for starCount in span(1, paddedPartCount - groupCount) {
      let stars = NameParts(repeating: StyleIdentifier.star, count: starCount)
      padded += names.map { stars + $0 }
    }
    return padded
  }

  /// Each way to keep, weaken or drop the groups, the outermost changing fastest, without repeats.
  private func combinations(of groups: [StyleIdentifier.Group]) -> [NameParts] {
    var combinations: [NameParts] = [[]]
    for group in groups.prefix(Self.groupLimit) {
      var longer: [NameParts] = []
      for spelling in spellings(of: group) {
        longer += combinations.map { $0 + spelling }
      }
      combinations = Array(longer.uniqued().prefix(Self.imageNameLimit))
    }
    return combinations
  }

  /// What may stand for a group in a name, the most specific first.
  private func spellings(of group: StyleIdentifier.Group) -> [NameParts] {
    var spellings: [NameParts] = [[group.text], [group.name]]
    switch self {
    case .named:
      spellings.append([])
    case .wildcard:
      let starred = StyleIdentifier.Group(name: StyleIdentifier.star, variant: group.variant)
      spellings += [[starred.text], [starred.name]]
    }
    return spellings.uniqued()
  }
}
