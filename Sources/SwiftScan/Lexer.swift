import Basics

/// A byte cursor with an explicit stack of open string literals. It accepts any input and never recurses.
struct Lexer {
  let bytes: [UInt8]
  var offset: Int
  var tokens: [Token]
  var openStrings: [StringMode] = []
  /// Set once a decision depended on text beyond its own line, which rules out relexing from an edit.
  var lookedPastLine = false
  var failedSearches = FailedSearches()
  private var startsLine: Bool
  private let keywords = KeywordTable.shared

  /// Continues after `tokens`, whose last one must leave no string open.
  init(_ bytes: [UInt8], after tokens: [Token] = []) {
    self.bytes = bytes
    self.tokens = tokens
    startsLine = tokens.isEmpty
    offset = tokens.last?.end ?? bytes.endOfPreamble
  }

  var tokenBeforeLast: Token? { tokens[safe: tokens.count - 2] }

  /// Appends one token, or returns false at the end of the text.
  @inline(__always)
  mutating func advance() -> Bool {
    skipTrivia()
    let isInterpolated = !openStrings.isEmpty
    let start = offset
    var keyword = Keyword.none
    let kind: Token.Kind
    if isInterpolated, offset == bytes.count || bytes[offset].isLineBreak {
      // The literal is cut short, and gets an empty tail.
      openStrings.removeLast()
      kind = .stringTail
    } else if offset == bytes.count {
      return false
    } else if bytes[offset].isLetter {
      skipName()
      kind = .name
      if tokens.last?.kind != .dot { keyword = keywords.keyword(in: bytes, start: start, end: offset) }
    } else {
      kind = lexOther()
    }
    tokens.append(
      Token(
        startOffset: Int32(start), endOffset: Int32(offset), kind: kind, keyword: keyword, startsLine: startsLine,
        isInterpolated: isInterpolated))
    startsLine = false
    return true
  }

  @inline(__always)
  private mutating func skipTrivia() {
    while offset < bytes.count {
      let byte = bytes[offset]
      // The commonest bytes are tested first.
      if byte.isASCII(" ") {
        offset += 1
      } else if byte.isLetter {
        return
      } else if byte.isLineBreak {
        // A line break ends an interpolation in a one-line string.
        if openStrings.last?.isMultiline == false { return }
        startsLine = true
        offset = bytes.endOfSpaces(from: offset + 1)
      } else if byte.isSpaceOrControl {
        offset += 1
      } else if byte.isASCII("/"), let end = bytes.endOfComment(at: offset) {
        skipComment(upTo: end)
      } else if byte.isASCII("<") || byte.isASCII(">"), let end = endOfConflict() {
        offset = end
      } else if !byte.isASCII, let end = bytes.endOfWideSpace(at: offset) {
        offset = end
      } else {
        return
      }
    }
  }

  @inline(__always)
  private mutating func skipComment(upTo end: Int) {
    let isBlock = bytes[offset + 1].isASCII("*")
    if isBlock, !startsLine { startsLine = bytes[offset..<end].contains { $0.isLineBreak } }
    offset = end
  }

  /// Lexes any token that does not start with an ASCII letter.
  @inline(__always)
  private mutating func lexOther() -> Token.Kind {
    switch bytes[offset].scalar {
    case "{": return single(.leftBrace)
    case "}": return single(.rightBrace)
    case "[": return single(.leftBracket)
    case "]": return single(.rightBracket)
    case "(":
      if !openStrings.isEmpty { openStrings[openStrings.count - 1].parenDepth += 1 }
      return single(.leftParen)
    case ")": return openStrings.isEmpty ? single(.rightParen) : lexParenInInterpolation()
    case ",": return single(.comma)
    case ";": return single(.semicolon)
    case "@": return single(.at)
    case "\\": return single(.backslash)
    case ":":
      guard bytes.has("::", at: offset) else { return single(.colon) }
      offset += 2
      return .doubleColon
    case "\"", "'": return lexString(pounds: 0)
    case "#": return lexPound()
    case "`": return lexBacktick()
    case "0"..."9": return lexNumber()
    case "_", "$":
      skipName()
      return .name
    case ".":
      guard let next = bytes[safe: offset + 1], next.isOperator || next.isASCII(".") else { return single(.dot) }
      return lexOperator()
    case "\u{80}"...: return lexWideCharacter()
    default: return bytes[offset].isOperator ? lexOperator() : single(.unknown)
    }
  }

  /// Takes a token of one byte.
  @inline(__always)
  mutating func single(_ kind: Token.Kind) -> Token.Kind {
    offset += 1
    return kind
  }

  @inline(__always)
  private mutating func skipName() {
    var end = bytes.endOfLetters(from: offset)
    while end < bytes.count {
      if bytes[end].continuesName {
        end += 1
      } else if !bytes[end].isASCII, let next = bytes.endOfWideCharacter(at: end, continuing: .name) {
        end = next
      } else {
        break
      }
    }
    offset = end
  }

  private mutating func lexNumber() -> Token.Kind {
    skipName()
    // In `pair.0.1` the digits are two member names.
    if tokens.last?.kind != .dot, bytes.has(".", at: offset), bytes[safe: offset + 1]?.isDigit == true {
      offset += 1
      skipName()
    }
    return .number
  }

  private mutating func lexPound() -> Token.Kind {
    let pounds = bytes.run(of: "#", at: offset)
    if bytes.has("\"", at: offset + pounds) { return lexString(pounds: pounds) }
    if bytes.has("/", at: offset + pounds) { return lexExtendedRegex(pounds: pounds) }
    offset += pounds
    guard pounds == 1, let next = bytes[safe: offset], next.continuesName else { return .unknown }
    skipName()
    return .poundWord
  }

  private mutating func lexBacktick() -> Token.Kind {
    guard let close = bytes[(offset + 1)...].firstIndex(where: { $0.isLineBreak || $0.isASCII("`") }),
      bytes[close].isASCII("`")
    else { return single(.unknown) }
    offset = close + 1
    return .name
  }

  private mutating func lexWideCharacter() -> Token.Kind {
    let character = bytes.wideCharacter(at: offset)
    switch character.kind {
    case .operator: return lexOperator()
    case .curlyQuote: return lexCurlyQuote()
    default:
      offset += character.length
      skipName()
      return .name
    }
  }
}

/// Remembers how far a search for a closer got in vain, so that many openers do not each repeat it.
struct FailedSearches {
  /// The styles of merge conflict that have no closer in the rest of the text.
  var unclosedConflicts: Set<ConflictStyle> = []
  /// The end of the last line that had no closing curly quote.
  var curlyQuoteUntil = 0
  /// The fewest number signs for which a multi-line regex found no closer.
  var regexPounds = Int.max
}
