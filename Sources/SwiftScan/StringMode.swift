import Basics

/// A string literal whose text or interpolation is being lexed.
struct StringMode {
  /// A double quote, or the single one that people type by mistake.
  let quote: UInt8
  /// The number signs around a raw string.
  let pounds: Int
  let isMultiline: Bool
  /// The parentheses that are open inside the current interpolation.
  var parenDepth = 0

  /// Reads the delimiter of the literal that starts at `offset`.
  init(_ bytes: [UInt8], at offset: Int, pounds: Int) {
    let first = offset + pounds
    self.pounds = pounds
    quote = bytes[first]
    isMultiline = bytes.has("\"\"\"", at: first) && !Self.closesOnItsLine(bytes, from: first + 2, pounds: pounds)
  }

  var delimiterLength: Int { pounds + quoteCount }

  /// The length of the backslash and the number signs that start an escape.
  var escapeLength: Int { 1 + pounds }

  private var quoteCount: Int { isMultiline ? 3 : 1 }

  @inline(__always)
  func closes(at offset: Int, in bytes: [UInt8]) -> Bool {
    guard bytes[offset] == quote else { return false }
    if isMultiline, !bytes.has("\"\"\"", at: offset) { return false }
    return bytes.hasPounds(pounds, at: offset + quoteCount)
  }

  @inline(__always)
  func startsEscape(at offset: Int, in bytes: [UInt8]) -> Bool {
    bytes[offset].isASCII("\\") && bytes.hasPounds(pounds, at: offset + 1)
  }

  /// `#"""#` is a one-line string that holds a quote.
  private static func closesOnItsLine(_ bytes: [UInt8], from start: Int, pounds: Int) -> Bool {
    guard pounds > 0 else { return false }
    var offset = start
    while offset < bytes.count, !bytes[offset].isLineBreak {
      if bytes[offset].isASCII("\""), bytes.hasPounds(pounds, at: offset + 1) { return true }
      offset += 1
    }
    return false
  }
}
