import Basics
import SourceModel

/// How a release of StylableSwiftUI chooses a style and an image.
package enum StyleRules: Sendable {
  /// From release 3: groups match by name and may be skipped, and `*` is a name like any other.
  case named
  /// The README and releases 1 and 2: groups match by position, and `*` is any.
  case wildcard

  package static let imageNameLimit = 1024
  private static let exact = (1 << 62) - 2

  package func definition(_ text: String) -> StyleIdentifier { StyleIdentifier(text, mayHaveTheme: self == .named) }

  /// Nil is no match. With `themesFirst`, any themed match beats any plain one.
  func score(of definition: StyleIdentifier, for use: StyleIdentifier, theme: String?, themesFirst: Bool) -> Int? {
    guard definition.theme == nil || definition.theme == theme, sameToken(definition, use),
      let (score, unbound) = bind(definition, to: use), unbound.isEmpty
    else { return nil }
    return score + (definition.theme == nil ? 0 : themesFirst ? Self.exact : 1)
  }

  /// Whether some theme, and some groups around those that are known, would make it match.
  func mayMatch(_ definition: StyleIdentifier, _ use: StyleIdentifier, isClosed: Bool) -> Bool {
    sameToken(definition, use) && bind(definition, to: use).map { $0.unbound.isEmpty || !isClosed } ?? false
  }

  private func sameToken(_ definition: StyleIdentifier, _ use: StyleIdentifier) -> Bool {
    guard self == .wildcard else { return definition.token == use.token }
    let (wanted, found) = (
      StyleIdentifier.groups(in: definition.token).first, StyleIdentifier.groups(in: use.token).first
    )
    return definition.token == use.token || wanted.map { accepts($0, found) } ?? false
  }

  private func accepts(_ wanted: StyleIdentifier.Group, _ found: StyleIdentifier.Group?) -> Bool {
    (wanted.name == "*" || wanted.name == found?.name) && (wanted.variant == nil || wanted.variant == found?.variant)
  }

  /// `unbound` are the definition's groups that would have to lie further out than the use's.
  private func bind(_ definition: StyleIdentifier, to use: StyleIdentifier) -> (
    score: Int, unbound: [StyleIdentifier.Group]
  )? {
    let (wanted, found) = (definition.groups, use.groups)
    // The weights double twice with each level, so only the innermost 28 keep their own.
    let weight = { (position: Int, count: Int) in 1 << (2 * max(0, position - max(0, count - 28))) }
    guard self == .named else {
      guard zip(wanted.reversed(), found.reversed()).allSatisfy(accepts) else { return nil }
      let pieces = wanted + StyleIdentifier.groups(in: definition.token)
      let score = pieces.enumerated().reduce(0) { sum, piece in
        sum + weight(piece.offset, pieces.count)
          * ((piece.element.name == "*" ? 0 : 2) + (piece.element.variant == nil ? 0 : 4))
      }
      return (score, wanted.dropLast(found.count).filter { !accepts($0, nil) })
    }
    if wanted == found { return (Self.exact, []) }
    var (score, limit) = (wanted.isEmpty ? 1 : 0, found.count)
    for (index, group) in wanted.enumerated().reversed() {
      guard let position = found[..<limit].lastIndex(where: { $0.name == group.name }) else {
        return (score, Array(wanted[...index]))
      }
      guard group.variant == nil || group.variant == found[position].variant else { return nil }
      score += weight(position, found.count) * (group.variant == nil ? 2 : 6)
      limit = position
    }
    return (score, [])
  }

  /// The asset names that a `StylableImage` tries, in order.
  package func imageNames(for use: StyleIdentifier, theme: String?, separator: String = "_") -> [String] {
    let plain = combinations(of: use.groups).map { $0 + [use.token] }
    let names: [[String]]
    if self == .named {
      names = plain.flatMap { name in (theme.map { [[$0] + name] } ?? []) + [name] }
    } else {
      let shortened = plain.flatMap { name in
        name.dropLast().prefix { $0 == "*" }.indices.map { Array(name[($0 + 1)...]) }
      }
      let padded = span(1, 6 - use.groups.count).flatMap { count in plain.map { repeatElement("*", count: count) + $0 }
      }
      names = plain + shortened + padded
    }
    return Array(names.map { $0.joined(separator: separator) }.prefix(Self.imageNameLimit))
  }

  /// Each way to keep, weaken or drop the groups, the outermost changing fastest, without repeats.
  private func combinations(of groups: [StyleIdentifier.Group]) -> [[String]] {
    groups.prefix(64).reduce([[]]) { outer, group in
      let starred = [group.variant.map { "*[\($0)]" }, "*"].compactMap { $0 }.map { [$0] }
      let choices = ([[group.text], [group.name]] + (self == .named ? [[]] : starred)).uniqued()
      return Array(choices.flatMap { choice in outer.map { $0 + choice } }.uniqued().prefix(Self.imageNameLimit))
    }
  }

  /// The major version in a `Package.resolved` or a `Podfile.lock`.
  package static func pinnedVersion(in bytes: [UInt8]) -> Int? {
    let file = PropertyText.parse(bytes)
    let pin = (file?["pins"] ?? file?["object"]?["pins"])?.elements.first { pin in
      ["identity", "package"].contains { pin[$0]?.text?.lowercased().filter(\.isLetter) == "stylableswiftui" }
    }
    let pod = String(utf8: bytes).lines.lazy.map(\.trimmed).filter { $0.hasPrefix("- StylableSwiftUI") }
      .compactMap { $0.cut(atFirst: " (")?.after }.first { $0.utf8.first?.isDigit == true }
    return (pin?["state"]?["version"]?.text ?? pod)?.pieces(".").first?.asNumber
  }
}
