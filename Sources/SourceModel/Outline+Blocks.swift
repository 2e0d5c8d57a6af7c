import Basics
import SwiftScan

// What surrounds a token: its type, its calls and its loops.
extension Outline {
  /// Source on one line, cut short enough for a list.
  package func summary(_ offsets: Range<Int>) -> String {
    let text = String(utf8: bytes[offsets].prefix(400)).lines.map(\.trimmed).joined(separator: " ")
    return text.count > 80 ? text.prefix(79) + "…" : text
  }

  package func enclosingType(at index: Int) -> Declaration? { declarations(around: index).first(where: \.isType) }

  /// The statements of a closure, without its parameters.
  package func closureOffsets(_ brace: Int) -> Range<Int> {
    innerOffsets(of: brace, from: closureBody(brace).lowerBound)
  }

  /// The brackets around a token, innermost first. Cut off far out, so that absurd nesting stays linear.
  package func openers(around index: Int) -> some Sequence<Int> {
    sequence(first: index, next: opener(around:)).dropFirst().prefix(32)
  }

  /// The name of the call whose arguments or first trailing closure start at `opener`.
  package func callee(of opener: Int) -> Int? {
    var index = opener - 1
    if kind(opener) == .leftBrace, kind(index) == .rightParen, let parenthesis = self.opener(around: index) {
      index = parenthesis - 1
    }
    if kind(index) == .operator {
      return span(max(0, index - 16), index).last { afterGenerics($0 + 1) == index + 1 && $0 + 1 < index }
    }
    return kind(index) == .name || kind(index) == .poundWord ? index : nil
  }

  /// The calls around a token, innermost first, whose names pass a test.
  package func enclosingCalls(at index: Int, where isWanted: (Int) -> Bool) -> [Call] {
    openers(around: index).compactMap(callee).filter(isWanted).map(call(at:))
  }

  /// The first token of the statement whose block opens at `brace`, such as `if` or `for`.
  package func startOfHeader(before brace: Int) -> Int {
    var index = brace
    for _ in 0..<128 {
      var previous = index - 1
      if [.rightParen, .rightBracket, .stringTail].contains(kind(previous)) {
        previous = opener(around: previous) ?? -1
      }
      guard previous >= 0, ![.leftBrace, .rightBrace, .semicolon, .leftParen].contains(kind(index - 1)) else { break }
      if startsLine(index), index != brace, kind(index) != .dot, kind(index - 1) != .comma { break }
      index = previous
    }
    return index
  }

  package func isLoop(_ brace: Int) -> Bool {
    guard kind(brace) == .leftBrace else { return false }
    if [.for, .while].contains(keyword(startOfHeader(before: brace))) { return true }
    return callee(of: brace).map {
      ["ForEach", "BookPattern", "forEach", "map", "flatMap", "compactMap"].contains(word($0))
    }
      ?? false
  }

  package func isInLoop(_ index: Int) -> Bool { openers(around: index).contains(where: isLoop) }
}
