import Basics

/// Turns one piece of a string literal's source into its value.
struct LiteralDecoder {
  /// The most that Swift allows in `\u{…}`.
  private static let hexDigitLimit = 8

  private let bytes: [UInt8]
  private let end: Int
  private let mode: StringMode
  /// How many blanks each line loses at its start.
  private let margin: Int
  private var offset: Int
  private var value: [UInt8] = []

  init(_ bytes: [UInt8], range: Range<Int>, mode: StringMode, margin: Int) {
    self.bytes = bytes
    self.mode = mode
    self.margin = margin
    offset = range.lowerBound
    end = range.upperBound
  }

  mutating func decode() -> String {
    while offset < end {
      if bytes[offset].isLineBreak {
        append("\n")
        skipLineBreakAndMargin()
      } else if mode.startsEscape(at: offset, in: bytes), offset + mode.escapeLength < end {
        offset += mode.escapeLength
        decodeEscape()
      } else {
        value.append(bytes[offset])
        offset += 1
      }
    }
    return String(utf8: value)
  }

  /// Reads what follows a backslash.
  private mutating func decodeEscape() {
    let escaped = bytes[offset]
    if escaped.isLineBreak {
      skipLineBreakAndMargin()
      return
    }
    offset += 1
    switch escaped.scalar {
    case "n": append("\n")
    case "r": append("\r")
    case "t": append("\t")
    case "0": append("\0")
    case "u": decodeCodePoint()
    default: value.append(escaped)
    }
  }

  /// Reads the `{1F600}` after `\u`.
  private mutating func decodeCodePoint() {
    let afterBrace = bytes[offset..<end].dropFirst()
    let digits = afterBrace.prefix(Self.hexDigitLimit).prefix { !$0.isASCII("}") }
    let scalar = UInt32(String(utf8: digits), radix: 16).flatMap(Unicode.Scalar.init)
    value += String(scalar ?? "\u{FFFD}").utf8
    offset += digits.count + "{}".utf8.count
  }

  private mutating func skipLineBreakAndMargin() {
    offset = bytes.afterLineBreak(at: offset)
    let endOfMargin = min(offset + margin, end)
    while offset < endOfMargin, bytes[offset].isBlank { offset += 1 }
  }

  private mutating func append(_ ascii: Unicode.Scalar) { value.append(UInt8(ascii: ascii)) }
}
