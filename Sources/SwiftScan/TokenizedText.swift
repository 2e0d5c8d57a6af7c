import Basics

/// Swift source with its tokens, kept in step through edits.
package struct TokenizedText: Sendable {
  package private(set) var bytes: [UInt8]
  package private(set) var tokens: [Token]
  private var lookedPastLine: Bool

  /// The lexer looks back two tokens, and two bytes before those.
  private static let tokensOfContext = 3

  package init(_ bytes: [UInt8]) {
    var lexer = Lexer(bytes)
    lexer.tokens.reserveCapacity(bytes.count / 6)
    while lexer.advance() {}
    (self.bytes, tokens, lookedPastLine) = (bytes, lexer.tokens, lexer.lookedPastLine)
  }

  /// Replaces bytes and lexes from the line above until the tokens agree again. Returns how many it lexed.
  @discardableResult
  package mutating func replace(_ range: Range<Int>, with replacement: [UInt8]) -> Int {
    let kept = reusableTokenCount(before: range.lowerBound)
    bytes.replaceSubrange(range, with: replacement)
    if lookedPastLine {
      self = TokenizedText(bytes)
      return tokens.count
    }
    let shift = replacement.count - range.count
    let context = tokens[max(0, kept - Self.tokensOfContext)..<kept]
    var lexer = Lexer(bytes, after: Array(context))
    var old = tokens.partitionPoint { $0.start >= range.upperBound }
    var agreeing = 0
    while agreeing < Self.tokensOfContext, lexer.advance(), let token = lexer.tokens.last {
      while old < tokens.count, tokens[old].start + shift < token.start { old += 1 }
      let agrees = tokens[safe: old]?.shifted(by: shift) == token && !token.isInterpolated && lexer.openStrings.isEmpty
      if !agrees {
        agreeing = 0
      } else {
        // A skipped old token breaks the run too: it was part of the old context.
        let follows = tokens[safe: old - 1]?.shifted(by: shift) == lexer.tokens[safe: lexer.tokens.count - 2]
        agreeing = follows ? agreeing + 1 : 1
      }
    }
    let tail = agreeing == Self.tokensOfContext ? old + 1 : tokens.count
    for index in tail..<tokens.count { tokens[index] = tokens[index].shifted(by: shift) }
    tokens.replaceSubrange(kept..<tail, with: lexer.tokens.dropFirst(context.count))
    lookedPastLine = lexer.lookedPastLine
    return lexer.tokens.count - context.count
  }

  /// The token that holds the byte at `offset`.
  package func tokenIndex(at offset: Int) -> Int? {
    let index = tokens.partitionPoint { $0.end > offset }
    return index < tokens.count && tokens[index].start <= offset ? index : nil
  }

  /// A token may depend on the rest of its line, so lexing restarts at a line start before the edit's line.
  private func reusableTokenCount(before offset: Int) -> Int {
    let lineStart = bytes.lineStart(before: offset)
    var index = tokens.partitionPoint { $0.start >= lineStart } - 1
    while index > 0, !tokens[index].startsLine || tokens[index].isInterpolated { index -= 1 }
    return max(index, 0)
  }
}
