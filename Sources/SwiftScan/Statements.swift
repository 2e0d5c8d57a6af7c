import Basics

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
    let limit = opener(around: start).map { contents(of: $0).upperBound } ?? tokens.count
    if kind(start) == .semicolon { return start + 1 }
    if directive(start) != nil { return endOfLine(from: start, limit: limit) }
    let isLabel = keyword(start) == .case || keyword(start) == .default
    var index = after(start)
    var openConditions = 0
    while index < limit, kind(index) != .semicolon {
      if isLabel, kind(index) == .colon { return index + 1 }
      if let directive = directive(index) {
        // `#if` may wrap modifiers in the middle of a chain.
        let next = endOfLine(from: index, limit: limit)
        guard openConditions > 0 || (directive == .if && kind(next) == .dot) else { break }
        openConditions += directive == .if ? 1 : directive == .endif ? -1 : 0
        index = next
      } else if startsLine(index), openConditions == 0, !continuesStatement(at: index) {
        break
      } else {
        index = after(index)
      }
    }
    return max(index, start + 1)
  }

  func endOfLine(from start: Int, limit: Int) -> Int {
    topLevel(span(start + 1, limit)).first { startsLine($0) && !isBinaryOperator($0 - 1) && !isBinaryOperator($0) }
      ?? max(limit, start + 1)
  }

  /// The statements of a closure, after its `[weak self] a, b in`.
  package func closureBody(_ brace: Int) -> Range<Int> {
    let body = contents(of: brace)
    for index in topLevel(body).prefix(32) {
      if keyword(index) == .in { return index + 1..<body.upperBound }
      let isSignature =
        switch kind(index) {
        case .name: !keyword(index).isReserved || spells(index, "throws")
        case .comma, .leftParen, .leftBracket, .at, .dot: true
        default: spells(index, "->") || spells(index, "?")
        }
      if !isSignature { break }
    }
    return body
  }

  /// The parts of `range` between its own commas.
  package func commaSeparated(_ range: Range<Int>) -> [Range<Int>] {
    var parts: [Range<Int>] = []
    var (start, index) = (range.lowerBound, range.lowerBound)
    while index < range.upperBound {
      if kind(index) == .comma {
        parts.append(start..<index)
        start = index + 1
      }
      index = isCapitalized(index) ? afterGenerics(index + 1) : after(index)
    }
    return (parts + [span(start, range.upperBound)]).filter { !$0.isEmpty }
  }

  /// The value of the nearest `let name = …` before token `index` that is in scope there.
  package func localValue(named name: String, before index: Int) -> Range<Int>? {
    var cursor = index - 1
    // The search is bounded, because it runs once for each use in a function of any size.
    for _ in 0..<2048 where cursor >= 0 {
      if isCloser(cursor), let opener = opener(around: cursor) {
        cursor = opener - 1
        continue
      }
      if keyword(cursor) == .func { return nil }
      if keyword(cursor) == .let || keyword(cursor) == .var, self.name(cursor + 1) == name {
        let isCondition = [.if, .guard, .while].contains(keyword(cursor - 1)) || kind(cursor - 1) == .comma
        let parts = topLevel(cursor..<endOfStatement(from: cursor)).prefix {
          kind($0) != .comma && !(isCondition && (kind($0) == .leftBrace || keyword($0) == .else))
        }
        if let equals = parts.first(where: { spells($0, "=") }), let last = parts.last, after(last) <= index {
          return span(equals + 1, after(last))
        }
      }
      cursor -= 1
    }
    return nil
  }

  private func isBinaryOperator(_ index: Int) -> Bool {
    guard let token = tokens[safe: index], token.kind == .operator else { return false }
    let isLeftBound = bytes.isLeftBound(token.start)
    return isLeftBound == bytes.isRightBound(token.end, isLeftBound: isLeftBound)
  }

  private func continuesStatement(at index: Int) -> Bool {
    switch keyword(index) {
    case .else, .catch, .where, .as, .is: return true
    case .let, .var, .case:
      return kind(index - 1) == .comma || keyword(index - 1) == .if || keyword(index - 1) == .guard
    case let word where word.introducesDeclaration || word == .static || word == .access: return false
    default: break
    }
    switch kind(index) {
    case .dot, .leftBrace, .colon, .comma: return true
    case .at: return false
    case .poundWord where bytes[tokens[index].start + 1].isUppercase && !isBinaryOperator(index - 1): return false
    case .name where kind(index - 1) == .rightBrace && kind(index + 1) == .colon && kind(index + 2) == .leftBrace:
      return keyword(index) != .default
    default: break
    }
    switch keyword(index - 1) {
    case .if, .guard, .else, .try, .await, .as, .is, .in, .where, .return: return true
    default:
      return [.comma, .dot, .colon].contains(kind(index - 1)) || isBinaryOperator(index - 1) || isBinaryOperator(index)
    }
  }
}
