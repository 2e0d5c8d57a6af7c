/// How a release of StylableSwiftUI chooses a style and an image.
package enum StyleRules: Sendable {
  /// From release 3: groups match by name and may be skipped, and `*` is a name like any other.
  case named
  /// The README and releases 1 and 2: groups match by position, and `*` is any.
  case wildcard

  private static let firstReleaseWithoutWildcards = 3

  /// The rules that the settings choose, else those of the pinned release.
  package init(chosenWildcards: Bool?, pinnedMajor: Int?) {
    if let chosenWildcards {
      self = chosenWildcards ? .wildcard : .named
    } else if let pinnedMajor {
      self = pinnedMajor >= Self.firstReleaseWithoutWildcards ? .named : .wildcard
    } else {
      // With nothing pinned, follow the library's README, which describes release 2.
      self = .wildcard
    }
  }

  /// Reads the identifier that a style is defined with. The releases with wildcards have no themes.
  package func definition(_ text: String) -> StyleIdentifier { StyleIdentifier(text, mayHaveTheme: self == .named) }
}
