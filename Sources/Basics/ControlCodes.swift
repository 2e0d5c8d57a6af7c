extension Unicode.Scalar {
  /// Whether it can steer a terminal, start a line, or turn text around so that code reads as other code.
  package var isControlCode: Bool {
    switch self {
    case "\t": false
    case "\0"..<" ", "\u{7F}"..."\u{9F}": true
    case "\u{2028}", "\u{2029}": true
    case "\u{61C}", "\u{200E}", "\u{200F}", "\u{202A}"..."\u{202E}", "\u{2066}"..."\u{2069}": true
    default: false
    }
  }

  /// As in a Swift string: `\u{1b}`.
  package var hexEscape: String { "\\u{\(String(value, radix: 16))}" }
}

extension String {
  /// With each control code spelt out, as in a Swift string.
  package var escapingControlCodes: String {
    guard hasControlCode else { return self }
    return unicodeScalars.map { $0 == "\n" ? "\\n" : $0.isControlCode ? $0.hexEscape : String($0) }.joined()
  }

  /// With a space for each control code, for a hover that has no room to spell them out.
  package var withoutControlCodes: String {
    String(UnicodeScalarView(unicodeScalars.map { $0.isControlCode ? " " : $0 }))
  }

  package var hasControlCode: Bool {
    !withBytes { $0.isPlainInQuotes } && unicodeScalars.contains(where: \.isControlCode)
  }
}

extension BidirectionalCollection<Unicode.Scalar> {
  /// Whether a `[` after this would open a command to a build server. GitHub's `##[` and Azure's `##vso[` count
  /// anywhere in a line.
  package var endsWithLogCommandMark: Bool {
    reversed().drop { ("a"..."z").contains($0) }.starts(with: "##".unicodeScalars)
  }
}
