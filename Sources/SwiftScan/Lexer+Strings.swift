import Basics

/// A string literal whose text or interpolation is being lexed.
struct StringMode {
  let quote: UInt8
  let pounds: Int
  let isMultiline: Bool
  var parenDepth = 0

  /// Reads the delimiter of the literal that starts at `offset`.
  init(_ bytes: [UInt8], at offset: Int, pounds: Int) {
    let first = offset + pounds
    self.pounds = pounds
    quote = bytes[first]
    isMultiline = bytes.has("\"\"\"", at: first) && !Self.closesOnItsLine(bytes, from: first + 2, pounds: pounds)
  }

  var delimiterLength: Int { pounds + (isMultiline ? 3 : 1) }

  /// `#"""#` is a one-line string that holds a quote.
  private static func closesOnItsLine(_ bytes: [UInt8], from start: Int, pounds: Int) -> Bool {
    var offset = start
    while pounds > 0, offset < bytes.count, !bytes[offset].isLineBreak {
      if bytes[offset].isASCII("\""), bytes.hasPounds(pounds, at: offset + 1) { return true }
      offset += 1
    }
    return false
  }
}

extension Lexer {
  mutating func lexString(pounds: Int) -> Token.Kind {
    let mode = StringMode(bytes, at: offset, pounds: pounds)
    offset += mode.delimiterLength
    return skipText(of: mode) ? .stringHead : .string
  }

  mutating func lexParenInInterpolation() -> Token.Kind {
    let innermost = openStrings.count - 1
    if openStrings[innermost].parenDepth > 0 {
      openStrings[innermost].parenDepth -= 1
      return single(.rightParen)
    }
    offset += 1
    return skipText(of: openStrings.removeLast()) ? .stringMiddle : .stringTail
  }

  mutating func lexCurlyQuote() -> Token.Kind {
    offset += 3
    var end = max(offset, failedSearches.curlyQuoteUntil)
    while end < bytes.count, !bytes[end].isLineBreak {
      if bytes.has("”", at: end) {
        offset = end + 3
        return .unknown
      }
      end += 1
    }
    failedSearches.curlyQuoteUntil = end
    return .unknown
  }

  /// Moves past the literal's end, or into its next interpolation, in which case it returns true.
  private mutating func skipText(of mode: StringMode) -> Bool {
    while offset < bytes.count {
      let byte = bytes[offset]
      if byte == mode.quote {
        let quotes = mode.isMultiline ? 3 : 1
        if !mode.isMultiline || bytes.has("\"\"\"", at: offset), bytes.hasPounds(mode.pounds, at: offset + quotes) {
          offset += mode.delimiterLength
          return false
        }
      } else if byte.isASCII("\\"), bytes.hasPounds(mode.pounds, at: offset + 1) {
        offset += 1 + mode.pounds
        if bytes.has("(", at: offset) {
          offset += 1
          openStrings.append(mode)
          return true
        }
        if offset == bytes.count || bytes[offset].isLineBreak { continue }
      } else if byte.isLineBreak, !mode.isMultiline {
        return false
      }
      offset += 1
    }
    return false
  }
}
