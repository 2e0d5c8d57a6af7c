import Basics

// Whether a slash divides or opens a regex is a heuristic of the language. All of it is in this file.
extension Lexer {
  private enum RegexChance { case never, possible, certain }

  mutating func lexOperator() -> Token.Kind {
    if let end = endOfPlaceholder(at: offset) {
      offset = end
      return .placeholder
    }
    let start = offset
    let end = endOfOperatorRun()
    offset = end
    guard let slash = bytes[start..<end].firstIndex(where: { $0.isASCII("/") }) else { return .operator }
    let chance = regexChance(run: start..<end)
    guard chance != .never, let regexEnd = endOfBareRegex(at: slash, isCertain: chance == .certain) else {
      return .operator
    }
    // A prefix, as in `!/a/`, joins the regex token: no reader tells them apart.
    offset = regexEnd
    return .regex
  }

  mutating func lexExtendedRegex(pounds: Int) -> Token.Kind {
    let body = offset + pounds + 1
    let firstText = bytes[body...].firstIndex { !$0.isBlank } ?? bytes.count
    let isMultiline = firstText < bytes.count && bytes[firstText].isLineBreak
    if isMultiline { lookedPastLine = true }
    var end = body
    while end < bytes.count, isMultiline ? pounds < failedSearches.regexPounds : !bytes[end].isLineBreak {
      if bytes[end].isASCII("/"), bytes.hasPounds(pounds, at: end + 1) {
        offset = end + 1 + pounds
        return .regex
      }
      end += escapeLength(at: end)
    }
    if isMultiline { failedSearches.regexPounds = min(failedSearches.regexPounds, pounds) }
    offset = isMultiline ? firstText : end
    return .regex
  }

  private func endOfOperatorRun() -> Int {
    let allowsDots = bytes[offset].isASCII(".")
    var end = offset
    while end < bytes.count {
      let byte = bytes[end]
      if end > offset, bytes.opensComment(end) || endOfPlaceholder(at: end) != nil { break }
      if byte.isOperator || (allowsDots && byte.isASCII(".")) {
        end += 1
      } else if byte > 127, case (let kind, let length) = bytes.wideCharacter(at: end),
        kind == .operator || kind == .combining
      {
        end += length
      } else {
        break
      }
    }
    return end
  }

  private func endOfPlaceholder(at start: Int) -> Int? {
    guard bytes.has("<#", at: start) else { return nil }
    var end = start + 2
    while end < bytes.count, !bytes[end].isLineBreak, !bytes.has("<#", at: end) {
      if bytes.has("#>", at: end) { return end + 2 }
      end += 1
    }
    return nil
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
      return !isPostfix || tokens[safe: tokens.count - 2]?.keyword == .try ? .certain : .never
    default: return .never
    }
  }

  private func endOfBareRegex(at slash: Int, isCertain: Bool) -> Int? {
    var end = slash + 1
    if !isCertain, bytes[safe: end]?.isBlank == true { return nil }
    var (groupDepth, classDepth) = (0, 0)
    var endsInBlank = false
    while end < bytes.count, !bytes[end].isLineBreak {
      switch bytes[end].scalar {
      case "/": return isCertain || !(endsInBlank || bytes.opensComment(end)) ? end + 1 : nil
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

  private func escapeLength(at offset: Int) -> Int {
    bytes[offset].isASCII("\\") && bytes[safe: offset + 1]?.isLineBreak == false ? 2 : 1
  }
}
