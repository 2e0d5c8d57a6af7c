import Basics

// Users' text, made safe to stand in generated Swift.
extension String {
  package var swiftLiteral: String { "\"" + unicodeScalars.map(\.inSwiftLiteral).joined() + "\"" }

  /// A declared name, in backticks if it needs them.
  package var swiftName: String { isPlainName ? self : "`\(self)`" }

  /// A new name made from any text.
  package var swiftIdentifier: String {
    let kept = unicodeScalars.map { $0.properties.isXIDContinue ? String($0) : "_" }.joined()
    if let first = kept.unicodeScalars.first, first.properties.isXIDStart { return kept }
    return "_" + kept
  }

  /// By two spaces a level. Empty lines stay empty.
  package func indented(_ levels: Int = 1) -> String {
    let indentation = String(repeating: "  ", count: levels)
    return lines.map { $0.isEmpty ? $0 : indentation + $0 }.joined(separator: "\n")
  }

  private var isPlainName: Bool {
    guard let token = TokenizedText(Array(utf8)).tokens.only else { return false }
    return token.kind == .name && !token.keyword.isReserved && token.end == utf8.count
  }
}

extension Unicode.Scalar {
  fileprivate var inSwiftLiteral: String {
    if self == "\\" || self == "\"" { return "\\\(self)" }
    switch properties.generalCategory {
    case .control, .format, .lineSeparator, .paragraphSeparator: return hexEscape
    default: return String(self)
    }
  }
}
