import Basics
import SwiftScan

/// Hands out names that differ even where a file system ignores case, since tests' names become files.
struct UniqueNames {
  /// Enough hex digits for the few names that clash, and few enough to read.
  private static let hashLength = 6

  private var taken: Set<String> = []

  /// An identifier made from `text`. If that is taken, a hash of `key` is added.
  mutating func name(_ text: String, key: String) -> String {
    let plain = text.swiftIdentifier
    if taken.insert(plain.lowercased()).inserted { return plain }
    return "\(plain)_\(fingerprint(key.utf8).suffix(Self.hashLength))"
  }
}
