import Basics
import SourceModel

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

  /// The library's major version in a `Package.resolved` or a `Podfile.lock`.
  package static func pinnedVersion(in bytes: [UInt8]) -> Int? {
    let version = packageVersion(in: bytes) ?? podVersion(in: bytes)
    return version?.pieces(".").first?.asNumber
  }

  private static func packageVersion(in bytes: [UInt8]) -> String? {
    guard let file = PropertyText.parse(bytes) else { return nil }
    // The first format of `Package.resolved` wraps everything in `object`, and says `package` for `identity`.
    let pins = file["pins"] ?? file["object"]?["pins"]
    let pin = pins?.elements.first { isLibraryName($0["identity"]?.text) || isLibraryName($0["package"]?.text) }
    return pin?["state"]?["version"]?.text
  }

  private static func isLibraryName(_ name: String?) -> Bool {
    name?.lowercased().filter(\.isLetter) == "stylableswiftui"
  }

  /// The text after the parenthesis of `- StylableSwiftUI (5.2.0)`. A requirement, as in `(~> 5.0)`, is no version.
  private static func podVersion(in bytes: [UInt8]) -> String? {
    for line in String(utf8: bytes).lines {
      let entry = line.trimmed
      guard entry.hasPrefix("- StylableSwiftUI"), let version = entry.cut(atFirst: " (")?.after else { continue }
      if version.utf8.first?.isDigit == true { return version }
    }
    return nil
  }
}
