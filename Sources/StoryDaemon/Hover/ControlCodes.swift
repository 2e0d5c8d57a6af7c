extension String {
  /// With a space for each control character but the tab. An editor in a terminal may pass them on to it.
  /// Those that override the direction of text count too: they can make code read as other code.
  var withoutControlCodes: String {
    String(UnicodeScalarView(unicodeScalars.map { $0.isControlCode ? " " : $0 }))
  }
}

extension Unicode.Scalar {
  fileprivate var isControlCode: Bool {
    switch self {
    case "\t": false
    case "\0"..<" ", "\u{7F}"..."\u{9F}": true
    case "\u{202A}"..."\u{202E}", "\u{2066}"..."\u{2069}": true
    default: false
    }
  }
}
