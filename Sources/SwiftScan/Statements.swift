import Basics

/// A closure's `in` comes within this many tokens, where a bracketed list counts as one.
private let closureSignatureLimit = 32

extension Outline {
  /// The statements of a block. An `#if` line and a `case` label each count as one.
  package func statements(in range: Range<Int>) -> [Range<Int>] {
    var statements: [Range<Int>] = []
    var start = range.lowerBound
    while start < range.upperBound {
      let end = min(endOfStatement(from: start), range.upperBound)
      if kind(start) != .semicolon { statements.append(start..<end) }
      start = end
    }
    return statements
  }

  /// The index after the statement or expression that starts at `start`. It is always past `start`.
  package func endOfStatement(from start: Int) -> Int {
    let limit = endOfScope(around: start)
    if kind(start) == .semicolon { return start + 1 }
    if directive(start) != nil { return endOfLine(from: start, limit: limit) }
    let isLabel = keyword(start) == .case || keyword(start) == .default
    var index = after(start)
    var openConditions = 0
    while index < limit, kind(index) != .semicolon {
      if isLabel, kind(index) == .colon { return index + 1 }
      if let directive = directive(index) {
        let nextLine = endOfLine(from: index, limit: limit)
        // `#if` may wrap modifiers in the middle of a chain.
        let wrapsModifiers = directive == .if && kind(nextLine) == .dot
        guard openConditions > 0 || wrapsModifiers else { break }
        if directive == .if { openConditions += 1 }
        if directive == .endif { openConditions -= 1 }
        index = nextLine
      } else if startsLine(index), openConditions == 0, !continuesStatement(at: index) {
        break
      } else {
        index = after(index)
      }
    }
    return max(index, start + 1)
  }

  /// The index after the line of `start`. Brackets, and a binary operator beside the break, carry a line on.
  func endOfLine(from start: Int, limit: Int) -> Int {
    for index in topLevel(span(start + 1, limit)) where startsLine(index) {
      if !isBinaryOperator(index - 1), !isBinaryOperator(index) { return index }
    }
    return max(limit, start + 1)
  }

  /// The statements of a closure, after its `[weak self] a, b in`.
  package func closureBody(_ brace: Int) -> Range<Int> {
    let body = contents(of: brace)
    for index in topLevel(body).prefix(closureSignatureLimit) {
      if keyword(index) == .in { return index + 1..<body.upperBound }
      if !fitsClosureSignature(index) { break }
    }
    return body
  }

  private func fitsClosureSignature(_ index: Int) -> Bool {
    switch kind(index) {
    case .name: !keyword(index).isReserved || spells(index, "throws")
    case .comma, .leftParen, .leftBracket, .at, .dot: true
    default: spells(index, "->") || spells(index, "?")
    }
  }

  /// The index after the last token inside the brackets around `index`.
  private func endOfScope(around index: Int) -> Int {
    guard let opener = opener(around: index) else { return tokens.count }
    return contents(of: opener).upperBound
  }

  /// A binary operator touches an operand on both sides, or on neither.
  private func isBinaryOperator(_ index: Int) -> Bool {
    guard let token = tokens[safe: index], token.kind == .operator else { return false }
    if bytes.isLeftBound(token.start) { return bytes.isRightBound(token.end, isLeftBound: true) }
    return !bytes.isRightBound(token.end, isLeftBound: false)
  }

  /// Whether the token at `index`, which starts a line, belongs to the statement on the line above.
  private func continuesStatement(at index: Int) -> Bool {
    switch keyword(index) {
    case .else, .catch, .where, .as, .is: return true
    case .let, .var, .case:
      // Only as one of a list of conditions.
      return kind(index - 1) == .comma || keyword(index - 1) == .if || keyword(index - 1) == .guard
    case let word where word.startsDeclaration: return false
    default: break
    }
    switch kind(index) {
    case .dot, .leftBrace, .colon, .comma: return true
    case .at: return false
    case .poundWord where tokens[index].isCapitalizedMacro(in: bytes) && !isBinaryOperator(index - 1): return false
    case .name where kind(index - 1) == .rightBrace && startsLabelledClosure(index): return true
    default: return leavesStatementOpen(index - 1) || isBinaryOperator(index)
    }
  }

  /// Whether something has to follow this token.
  private func leavesStatementOpen(_ index: Int) -> Bool {
    switch keyword(index) {
    case .if, .guard, .else, .try, .await, .as, .is, .in, .where, .return: return true
    default: break
    }
    switch kind(index) {
    case .comma, .dot, .colon: return true
    default: return isBinaryOperator(index)
    }
  }
}
