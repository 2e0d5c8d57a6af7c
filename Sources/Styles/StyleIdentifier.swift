import Basics

/// StylableSwiftUI's `@theme/group[variant]/token`. Any text is one.
package struct StyleIdentifier: Hashable, Sendable, CustomStringConvertible {
  struct Group: Hashable, Sendable {
    let name: String
    var variant: String?

    var text: String { variant.map { "\(name)[\($0)]" } ?? name }
  }

  package private(set) var theme: String?
  /// Outermost first.
  var groups: [Group]
  package let token: String

  /// Only a definition can have a theme. In a use, `@night` is a group like any other.
  package init(_ text: String, mayHaveTheme: Bool = false) {
    var pieces = text.pieces("/")
    if mayHaveTheme, let name = pieces.first?.withoutPrefix("@") {
      theme = name.withoutPrefix("@") ?? name
      pieces.removeFirst()
    }
    token = pieces.popLast() ?? ""
    groups = Self.groups(in: pieces.joined(separator: "/"))
  }

  static func groups(in path: String) -> [Group] {
    path.pieces("/").map(\.trimmed).filter { !$0.isEmpty }.map { piece in
      let text = String(utf8: piece.utf8.drop { $0.isASCII("[") })
      guard let (name, rest) = text.cut(atFirst: "[") else { return Group(name: text) }
      return Group(name: name, variant: (rest.withoutSuffix("]") ?? rest).nonEmpty)
    }
  }

  func within(_ outer: [Group]) -> StyleIdentifier {
    var identifier = self
    identifier.groups = outer + groups
    return identifier
  }

  package var description: String {
    ((theme.map { ["@" + $0] } ?? []) + groups.map(\.text) + [token]).joined(separator: "/")
  }
}
