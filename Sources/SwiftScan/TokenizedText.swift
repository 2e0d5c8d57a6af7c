import Basics

/// Swift source with its tokens, kept in step through edits.
package struct TokenizedText: Sendable {
  package private(set) var bytes: [UInt8]
  package private(set) var tokens: [Token]
  /// See `Lexer.lookedPastLine`.
  private var lookedPastLine: Bool

  /// The lexer looks back two tokens, and two bytes before those.
  private static let tokensOfContext = 3
  /// A low guess, so that the array of tokens seldom has to grow.
  private static let bytesPerToken = 6

  package init(_ bytes: [UInt8]) {
    var lexer = Lexer(bytes)
    lexer.tokens.reserveCapacity(bytes.count / Self.bytesPerToken)
    while lexer.advance() {}
    self.bytes = bytes
    tokens = lexer.tokens
    lookedPastLine = lexer.lookedPastLine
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
    let context = Array(tokens[max(0, kept - Self.tokensOfContext)..<kept])
    var lexer = Lexer(bytes, after: context)
    let tail = lexUntilTokensAgree(&lexer, editEnd: range.upperBound, shift: shift)
    for index in tail..<tokens.count { tokens[index] = tokens[index].shifted(by: shift) }
    tokens.replaceSubrange(kept..<tail, with: lexer.tokens.dropFirst(context.count))
    lookedPastLine = lexer.lookedPastLine
    return lexer.tokens.count - context.count
  }

  /// The token that holds the byte at `offset`.
  package func tokenIndex(at offset: Int) -> Int? {
    let index = tokens.partitionPoint { $0.end > offset }
    guard index < tokens.count, tokens[index].start <= offset else { return nil }
    return index
  }

  /// Lexes until a run of new tokens equals old ones that the edit only moved by `shift`. From there on the lexer
  /// would repeat itself. Returns the index of the first old token that it has not replaced.
  private func lexUntilTokensAgree(_ lexer: inout Lexer, editEnd: Int, shift: Int) -> Int {
    var old = tokens.partitionPoint { $0.start >= editEnd }
    var agreeing = 0
    while lexer.advance(), let token = lexer.tokens.last {
      while old < tokens.count, tokens[old].start + shift < token.start { old += 1 }
      let isOutsideStrings = !token.isInterpolated && lexer.openStrings.isEmpty
      guard isOutsideStrings, tokens[safe: old]?.shifted(by: shift) == token else {
        agreeing = 0
        continue
      }
      // A skipped old token breaks the run too: it was part of the old context.
      let continuesRun = tokens[safe: old - 1]?.shifted(by: shift) == lexer.tokenBeforeLast
      agreeing = continuesRun ? agreeing + 1 : 1
      if agreeing == Self.tokensOfContext { return old + 1 }
    }
    return tokens.count
  }

  /// A token may depend on the rest of its line, so lexing restarts at a line start before the edit's line.
  private func reusableTokenCount(before offset: Int) -> Int {
    let lineStart = bytes.lineStart(before: offset)
    var index = tokens.partitionPoint { $0.start >= lineStart } - 1
    while index > 0, !tokens[index].startsLine || tokens[index].isInterpolated { index -= 1 }
    return max(index, 0)
  }
}
