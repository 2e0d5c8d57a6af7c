import Basics

/// StylableSwiftUI's `@theme/group[variant]/token`. Any text is one.
package struct StyleIdentifier: Hashable, Sendable, CustomStringConvertible {
  /// `row`, or `row[selected]`.
  struct Group: Hashable, Sendable {
    let name: String
    var variant: String?

    var isStar: Bool { name == StyleIdentifier.star }

    var text: String {
      guard let variant else { return name }
      return "\(name)[\(variant)]"
    }
  }

  /// A wildcard or an ordinary name, depending on the `StyleRules`.
  static let star = "*"

  package private(set) var theme: String?
  /// Outermost first.
  var groups: [Group]
  package let token: String

  /// Only a definition can have a theme. In a use, `@night` is a group like any other.
  package init(_ text: String, mayHaveTheme: Bool = false) {
    var pieces = text.pieces("/")
    if mayHaveTheme, let name = pieces.first?.withoutPrefix("@") {
      theme = Self.themeName(name)
      pieces.removeFirst()
    }
    token = pieces.popLast() ?? ""
    groups = Self.groups(in: pieces.joined(separator: "/"))
  }

  /// A theme may be named with or without its `@`.
  static func themeName(_ text: String) -> String { text.withoutPrefix("@") ?? text }

  static func groups(in path: String) -> [Group] {
    let pieces = path.pieces("/").compactMap(\.trimmed.nonEmpty)
    return pieces.map(group(from:))
  }

  private static func group(from piece: String) -> Group {
    let text = String(utf8: piece.utf8.drop { $0.isASCII("[") })
    guard let (name, rest) = text.cut(atFirst: "[") else { return Group(name: text) }
    let variant = rest.withoutSuffix("]") ?? rest
    return Group(name: name, variant: variant.nonEmpty)
  }

  func within(_ outer: [Group]) -> StyleIdentifier {
    var identifier = self
    identifier.groups = outer + groups
    return identifier
  }

  /// The same identifier without the groups that are called `*`.
  var withoutStars: StyleIdentifier {
    var identifier = self
    identifier.groups.removeAll(where: \.isStar)
    return identifier
  }

  package var description: String {
    var pieces = groups.map(\.text) + [token]
    if let theme { pieces.insert("@" + theme, at: 0) }
    return pieces.joined(separator: "/")
  }
}
