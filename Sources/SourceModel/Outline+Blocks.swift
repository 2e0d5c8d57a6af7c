import Basics
import SwiftScan

// What surrounds a token: its type, its calls and its loops.
extension Outline {
  /// As many characters as fit in a line of a list.
  private static let summaryLength = 80
  /// Enough to fill a summary once indentation is removed.
  private static let bytesReadForSummary = 400
  // These bound the searches outward and backward from a token, so that absurd code stays linear.
  private static let nestingLimit = 32
  private static let genericsTokenLimit = 16
  private static let headerStepLimit = 128
  /// Calls that run their closure once for each element.
  private static let loopingCalls = ["ForEach", "BookPattern", "forEach", "map", "flatMap", "compactMap"]

  /// Source on one line, cut short enough for a list.
  package func summary(_ offsets: Range<Int>) -> String {
    let lines = String(utf8: bytes[offsets].prefix(Self.bytesReadForSummary)).lines
    let text = lines.map(\.trimmed).joined(separator: " ")
    guard text.count > Self.summaryLength else { return text }
    return text.prefix(Self.summaryLength - 1) + "…"
  }

  /// Whether it is declared directly inside a function or a property.
  package func isLocal(_ declaration: Declaration) -> Bool {
    guard let parent = parent(of: declaration) else { return false }
    return !parent.isType
  }

  /// The statements of a closure, without its parameters.
  package func closureOffsets(_ brace: Int) -> Range<Int> {
    innerOffsets(of: brace, from: closureBody(brace).lowerBound)
  }

  /// The brackets around a token, innermost first.
  package func openers(around index: Int) -> some Sequence<Int> {
    sequence(first: index, next: opener(around:)).dropFirst().prefix(Self.nestingLimit)
  }

  /// The name of the call whose arguments or first trailing closure start at `opener`.
  package func callee(of opener: Int) -> Int? {
    var last = opener - 1
    if kind(opener) == .leftBrace, kind(last) == .rightParen, let parenthesis = self.opener(around: last) {
      last = parenthesis - 1
    }
    switch kind(last) {
    case .name, .poundWord: return last
    case .operator: return nameBeforeGenerics(endingAt: last)
    default: return nil
    }
  }

  /// The `Name` of `Name<A, B>`, given the `>`.
  private func nameBeforeGenerics(endingAt closer: Int) -> Int? {
    span(0, closer).suffix(Self.genericsTokenLimit).last { name in
      let generics = name + 1
      return generics < closer && afterGenerics(generics) == closer + 1
    }
  }

  /// The calls around a token, innermost first, whose names pass a test.
  package func enclosingCalls(at index: Int, where isWanted: (Int) -> Bool) -> [Call] {
    let names = openers(around: index).compactMap(callee)
    return names.filter(isWanted).map(call(at:))
  }

  /// The first token of the statement whose block opens at `brace`, such as `if` or `for`.
  package func startOfHeader(before brace: Int) -> Int {
    var index = brace
    for _ in 0..<Self.headerStepLimit {
      if [.leftBrace, .rightBrace, .semicolon, .leftParen].contains(kind(index - 1)) { break }
      let continuesLineAbove = index == brace || kind(index) == .dot || kind(index - 1) == .comma
      if startsLine(index), !continuesLineAbove { break }
      guard let previous = startOfGroup(endingAt: index - 1) else { break }
      index = previous
    }
    return index
  }

  /// The opener if the token closes parentheses, brackets or a string, and else the token itself.
  private func startOfGroup(endingAt index: Int) -> Int? {
    guard index >= 0 else { return nil }
    return [.rightParen, .rightBracket, .stringTail].contains(kind(index)) ? opener(around: index) : index
  }

  package func isLoop(_ brace: Int) -> Bool {
    guard kind(brace) == .leftBrace else { return false }
    if [.for, .while].contains(keyword(startOfHeader(before: brace))) { return true }
    guard let callee = callee(of: brace) else { return false }
    return Self.loopingCalls.contains(word(callee))
  }

  package func isInLoop(_ index: Int) -> Bool { openers(around: index).contains(where: isLoop) }
}
