import Basics
import SourceModel

/// What a `Package.resolved` or a `Podfile.lock` says of StylableSwiftUI.
package struct LockFile: Sendable {
  let pinnedMajor: Int?
  /// Why it cannot tell, in words that follow "was not read:".
  private(set) var problem: String?

  package init(_ bytes: [UInt8], at path: WorkspacePath) {
    let version: String?
    if path.fileExtension == "lock" {
      version = Self.podVersion(in: bytes)
    } else {
      let pins = Self.pins(in: bytes)
      if pins == nil { problem = hasMergeConflict(bytes) ? "it holds a merge conflict" : "it is no list of packages" }
      version = pins.flatMap(Self.packageVersion)
    }
    pinnedMajor = version?.pieces(".").first?.asNumber
  }

  // The first format of `Package.resolved` wraps everything in `object`, and says `package` for `identity`.
  private static func pins(in bytes: [UInt8]) -> [PropertyText]? {
    guard let file = PropertyText.parse(bytes) else { return nil }
    return (file["pins"] ?? file["object"]?["pins"])?.elements
  }

  private static func packageVersion(among pins: [PropertyText]) -> String? {
    let pin = pins.first { isLibraryName($0["identity"]?.text) || isLibraryName($0["package"]?.text) }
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
