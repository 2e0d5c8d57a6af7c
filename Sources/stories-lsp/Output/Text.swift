import Basics
import SwiftScan

func countedStories(_ count: Int) -> String { counted(count, "story", "stories") }

extension String {
  /// With control characters spelt out, so that a name can neither steer a terminal nor fake a line.
  var printable: String {
    guard utf8.contains(where: \.mayStartControlCharacter) else { return self }
    return unicodeScalars.map(\.printable).joined()
  }

  /// `printable`, but for the line breaks.
  var printableLines: String { lines.map(\.printable).joined(separator: "\n") }

  /// As one word of a POSIX shell.
  var shellQuoted: String {
    let isPlain = utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_.,/".utf8.contains($0) }
    if isPlain && !isEmpty { return self }
    return "'" + replacingAll("'", with: "'\\''") + "'"
  }
}

extension Unicode.Scalar {
  fileprivate var printable: String {
    switch self {
    case "\t": "\t"
    case "\n": "\\n"
    case "\0"..<" ", "\u{7F}"..."\u{9F}": hexEscape
    default: String(self)
    }
  }
}

extension UInt8 {
  /// In UTF-8, the control characters above ASCII all start with this byte.
  private static let leadOfHighControls: UInt8 = 0xC2

  fileprivate var mayStartControlCharacter: Bool {
    self < UInt8(ascii: " ") || isASCII("\u{7F}") || self == Self.leadOfHighControls
  }
}
