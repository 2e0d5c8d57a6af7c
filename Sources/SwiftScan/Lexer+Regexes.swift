import Basics

// Whether a slash divides or opens a regex is a heuristic of the language. All of it is in this file.
extension Lexer {
  private enum RegexChance {
    case never
    /// An operator could stand here too, as in `reduce(1, /)`, so the text has to look like a regex.
    case possible
    /// Only an operand can stand here.
    case certain
  }

  /// The end of the bare regex that a slash among these operator characters opens, if one does.
  ///
  /// A prefix, as in `!/a/`, joins the regex token: no reader tells them apart.
  func endOfRegex(startingIn run: Range<Int>) -> Int? {
    guard let slash = bytes[run].firstIndex(where: { $0.isASCII("/") }) else { return nil }
    switch regexChance(run: run) {
    case .never: return nil
    case .possible: return endOfBareRegex(at: slash, isCertain: false)
    case .certain: return endOfBareRegex(at: slash, isCertain: true)
    }
  }

  /// Lexes `#/…/#`. If the opener ends its line, the regex may span lines.
  mutating func lexExtendedRegex(pounds: Int) -> Token.Kind {
    let body = offset + pounds + 1
    let firstText = bytes[body...].firstIndex { !$0.isBlank } ?? bytes.count
    guard firstText < bytes.count, bytes[firstText].isLineBreak else {
      offset = endOfOneLineRegex(body: body, pounds: pounds)
      return .regex
    }
    lookedPastLine = true
    if let end = endOfMultilineRegex(body: body, pounds: pounds) {
      offset = end
    } else {
      failedSearches.regexPounds = min(failedSearches.regexPounds, pounds)
      offset = firstText
    }
    return .regex
  }

  /// Without a closer, the regex ends with its line.
  private func endOfOneLineRegex(body: Int, pounds: Int) -> Int {
    var end = body
    while end < bytes.count, !bytes[end].isLineBreak {
      if closesRegex(at: end, pounds: pounds) { return end + 1 + pounds }
      end += escapeLength(at: end)
    }
    return end
  }

  private func endOfMultilineRegex(body: Int, pounds: Int) -> Int? {
    guard pounds < failedSearches.regexPounds else { return nil }
    var end = body
    while end < bytes.count {
      if closesRegex(at: end, pounds: pounds) { return end + 1 + pounds }
      end += escapeLength(at: end)
    }
    return nil
  }

  private func closesRegex(at offset: Int, pounds: Int) -> Bool {
    bytes[offset].isASCII("/") && bytes.hasPounds(pounds, at: offset + 1)
  }

  private func regexChance(run: Range<Int>) -> RegexChance {
    if bytes.isLeftBound(run.lowerBound) { return .never }
    guard let previous = tokens.last else { return .certain }
    if previous.keyword == .func || previous.keyword == .operator { return .never }
    if bytes.isRightBound(run.upperBound, isLeftBound: false) { return .possible }
    switch previous.kind {
    case .leftParen, .leftBracket, .comma, .colon, .stringHead, .stringMiddle: return .possible
    case .leftBrace, .semicolon: return .certain
    case .name: return previous.keyword.precedesExpression ? .certain : .never
    case .poundWord: return Directive(previous, in: bytes) == nil ? .never : .certain
    case .operator:
      let isPostfix = bytes.isLeftBound(previous.start) && !bytes.isRightBound(previous.end, isLeftBound: true)
      // The mark of `try?` and `try!` looks like a postfix operator, but ends no operand.
      let endsOperand = isPostfix && tokenBeforeLast?.keyword != .try
      return endsOperand ? .never : .certain
    default: return .never
    }
  }

  /// A regex that is certain ends with its line at the latest. Any other must be closed, have no blank at either
  /// end, and close no parenthesis that it did not open.
  private func endOfBareRegex(at slash: Int, isCertain: Bool) -> Int? {
    var end = slash + 1
    if !isCertain, end < bytes.count, bytes[end].isBlank { return nil }
    var groupDepth = 0
    var classDepth = 0
    var endsInBlank = false
    while end < bytes.count, !bytes[end].isLineBreak {
      switch bytes[end].scalar {
      case "/":
        if !isCertain, endsInBlank || bytes.opensComment(end) { return nil }
        return end + 1
      case "[": classDepth += 1
      case "]": classDepth = max(0, classDepth - 1)
      case "(" where classDepth == 0: groupDepth += 1
      case ")" where classDepth == 0:
        if groupDepth == 0, !isCertain { return nil }
        groupDepth -= 1
      default: break
      }
      endsInBlank = bytes[end].isBlank
      end += escapeLength(at: end)
    }
    return isCertain ? end : nil
  }

  /// Two for a backslash with the byte that it escapes, and one for any other byte.
  private func escapeLength(at offset: Int) -> Int {
    guard bytes[offset].isASCII("\\"), let escaped = bytes[safe: offset + 1], !escaped.isLineBreak else { return 1 }
    return 2
  }
}
