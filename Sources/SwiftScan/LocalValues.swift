import Basics

/// How far back a variable is looked for. The search runs once for each use, in a function of any size.
private let stepLimit = 2048

extension Outline {
  /// The value of the nearest `let name = …` before token `index` that is in scope there.
  package func localValue(named name: String, before index: Int) -> Range<Int>? {
    var cursor = index - 1
    for _ in 0..<stepLimit {
      guard cursor >= 0, keyword(cursor) != .func else { return nil }
      // What a closed block declares is out of scope.
      if isCloser(cursor), let opener = opener(around: cursor) {
        cursor = opener - 1
        continue
      }
      let isBinding = keyword(cursor) == .let || keyword(cursor) == .var
      // A variable is not in scope in its own value.
      if isBinding, self.name(cursor + 1) == name, let value = boundValue(at: cursor, endingBy: index) { return value }
      cursor -= 1
    }
    return nil
  }

  /// The tokens after the `=` of the `let` or `var` at `start`, unless they run past `limit`.
  private func boundValue(at start: Int, endingBy limit: Int) -> Range<Int>? {
    let isCondition = startsCondition(start)
    var equals: Int?
    var end = start
    for index in topLevel(start..<endOfStatement(from: start)) {
      if kind(index) == .comma { break }
      if isCondition, kind(index) == .leftBrace || keyword(index) == .else { break }
      if equals == nil, spells(index, "=") { equals = index }
      end = after(index)
    }
    guard let equals, end <= limit else { return nil }
    return span(equals + 1, end)
  }

  /// Whether the token starts one of the conditions of an `if`, a `guard` or a `while`.
  func startsCondition(_ index: Int) -> Bool {
    switch keyword(index - 1) {
    case .if, .guard, .while: true
    default: kind(index - 1) == .comma
    }
  }
}
