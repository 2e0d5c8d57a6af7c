import Basics

extension Lexer {
  private enum EndOfText {
    case endOfLiteral, interpolation
  }

  mutating func lexString(pounds: Int) -> Token.Kind {
    let mode = StringMode(bytes, at: offset, pounds: pounds)
    offset += mode.delimiterLength
    return skipText(of: mode) == .interpolation ? .stringHead : .string
  }

  /// A `)` inside a string: an ordinary one, or the end of the interpolation with the text that follows it.
  mutating func lexParenInInterpolation() -> Token.Kind {
    let innermost = openStrings.count - 1
    if openStrings[innermost].parenDepth > 0 {
      openStrings[innermost].parenDepth -= 1
      return single(.rightParen)
    }
    offset += 1
    let mode = openStrings.removeLast()
    return skipText(of: mode) == .interpolation ? .stringMiddle : .stringTail
  }

  /// Text in curly quotes on one line is one token, so that its brackets do not count.
  mutating func lexCurlyQuote() -> Token.Kind {
    let quoteLength = "“".utf8.count
    offset += quoteLength
    var end = max(offset, failedSearches.curlyQuoteUntil)
    while end < bytes.count, !bytes[end].isLineBreak {
      if bytes.has("”", at: end) {
        offset = end + quoteLength
        return .unknown
      }
      end += 1
    }
    failedSearches.curlyQuoteUntil = end
    return .unknown
  }

  /// Moves past the literal's end, or into its next interpolation.
  private mutating func skipText(of mode: StringMode) -> EndOfText {
    while offset < bytes.count {
      if mode.closes(at: offset, in: bytes) {
        offset += mode.delimiterLength
        return .endOfLiteral
      } else if mode.startsEscape(at: offset, in: bytes) {
        offset += mode.escapeLength
        if bytes.has("(", at: offset) {
          offset += 1
          openStrings.append(mode)
          return .interpolation
        }
        // A backslash cannot carry a one-line string over a line break.
        if offset < bytes.count, !bytes[offset].isLineBreak { offset += 1 }
      } else if bytes[offset].isLineBreak, !mode.isMultiline {
        return .endOfLiteral
      } else {
        offset += 1
      }
    }
    return .endOfLiteral
  }
}
