import Basics

/// Every `<` is tried as a generic clause, so this bound keeps a long row of comparisons linear.
private let clauseTokenLimit = 256

extension Outline {
  /// The index after a generic clause such as `<T: P<Int>>`, or `index` itself where none starts.
  package func afterGenerics(_ index: Int) -> Int {
    guard kind(index) == .operator, bytes[tokens[index].start].isASCII("<") else { return index }
    var depth = 0
    for next in topLevel(index..<min(index + clauseTokenLimit, tokens.count)) {
      switch kind(next) {
      case .operator where spells(next, "->"): continue
      case .operator:
        guard let change = changeOfAngleDepth(at: next) else { return index }
        depth += change
        if depth <= 0 { return next + 1 }
      case .name, .dot, .comma, .colon, .doubleColon, .leftParen, .leftBracket, .at, .number: continue
      default: return index
      }
    }
    return index
  }

  /// The lexer takes `>>?` for one operator, so its brackets are counted. Nil for an operator that no type can hold.
  private func changeOfAngleDepth(at index: Int) -> Int? {
    if spells(index, "&&") { return nil }
    var change = 0
    for byte in bytes[tokens[index].start..<tokens[index].end] {
      switch byte.scalar {
      case "<": change += 1
      case ">": change -= 1
      case "?", "!", "&", "~", ".": break
      default: return nil
      }
    }
    return change
  }
}
