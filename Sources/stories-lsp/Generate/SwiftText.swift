import Basics
import SwiftScan

// Users' text, made safe to stand in generated Swift.
extension String {
  var swiftLiteral: String {
    let escaped = unicodeScalars.map { scalar in
      let isInvisible = [.control, .format, .lineSeparator, .paragraphSeparator].contains(
        scalar.properties.generalCategory)
      return isInvisible
        ? "\\u{\(String(scalar.value, radix: 16))}" : scalar == "\\" || scalar == "\"" ? "\\\(scalar)" : "\(scalar)"
    }
    return "\"\(escaped.joined())\""
  }

  /// A declared name, in backticks if it needs them.
  var swiftName: String {
    let token = TokenizedText(Array(utf8)).tokens.only
    return token?.kind == .name && token?.keyword.isReserved == false && token?.end == utf8.count ? self : "`\(self)`"
  }

  /// A new name made from any text.
  var swiftIdentifier: String {
    let kept = unicodeScalars.map { $0.properties.isXIDContinue ? String($0) : "_" }.joined()
    return kept.unicodeScalars.first?.properties.isXIDStart == true ? kept : "_" + kept
  }

  func indented(_ levels: Int = 1) -> String {
    lines.map { $0.isEmpty ? $0 : String(repeating: "  ", count: levels) + $0 }.joined(separator: "\n")
  }
}

/// Hands out names that differ even where a file system ignores case, since tests' names become files.
struct UniqueNames {
  private var taken: Set<String> = []

  mutating func name(_ text: String, key: String) -> String {
    let plain = text.swiftIdentifier
    return taken.insert(plain.lowercased()).inserted ? plain : "\(plain)_\(fingerprint(key.utf8).suffix(6))"
  }
}
