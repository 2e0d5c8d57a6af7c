import Basics
import SwiftScan

// Readers that several dialects share.
extension Outline {
  /// The name that an argument gives: its text if it is a literal, and its source if only run time knows it.
  func storyName(_ argument: Range<Int>?) -> StoryName {
    guard let argument, !argument.isEmpty, !(argument.count == 1 && spells(argument.lowerBound, "nil")) else {
      return .none
    }
    if let text = string(argument) { return text.isEmpty ? .none : .literal(text) }
    guard argument.count < 256, case .text(let prefix)? = stringParts(argument)?.first else {
      return .computed(source: summary(offsets(of: argument)), prefix: "")
    }
    return .computed(source: summary(quotedOffsets(argument.lowerBound)), prefix: prefix)
  }

  /// Source on one line, cut short enough for a list.
  func summary(_ offsets: Range<Int>) -> String {
    let text = String(utf8: bytes[offsets].prefix(400)).lines.map(\.trimmed).joined(separator: " ")
    return text.count > 80 ? text.prefix(79) + "…" : text
  }

  /// Whether the token is a type's name that ends in `Stories`.
  func namesStoriesType(_ index: Int) -> Bool {
    isCapitalized(index) && bytes.has("Stories", at: tokens[index].end - 7)
  }

  func enclosingType(at index: Int) -> Declaration? { declarations(around: index).first(where: \.isType) }

  /// The statements of a closure, without its parameters.
  func closureOffsets(_ brace: Int) -> Range<Int> { innerOffsets(of: brace, from: closureBody(brace).lowerBound) }

  /// The bytes that give a function or a property its value.
  func bodyOffsets(of member: Declaration) -> Range<Int>? {
    if let body = member.body, !spells(body + 1, "get") { return innerOffsets(of: body) }
    return code(of: member).map(offsets(of:))
  }

  /// A story that is written as a call, whose snippet is its closure or else the whole call.
  func story(_ kind: StoryKind, call: Call, component: StoryName, name: StoryName) -> FoundStory {
    var candidate = StoryCandidate(kind: kind, component: component.text, name: name)
    candidate.owner = enclosingType(at: call.nameIndex).map(qualifiedName)
    (candidate.isRepeated, candidate.hasComputedComponent) = (isInLoop(call.nameIndex), component.isComputed)
    return FoundStory(
      candidate: candidate, tokens: call.range, selection: call.nameIndex,
      snippetOffsets: [closure(of: call).map(closureOffsets) ?? offsets(of: call.range)])
  }

  /// The brackets around a token, innermost first. Cut off far out, so that absurd nesting stays linear.
  func openers(around index: Int) -> some Sequence<Int> {
    sequence(first: index, next: opener(around:)).dropFirst().prefix(32)
  }

  /// The name of the call whose arguments or first trailing closure start at `opener`.
  func callee(of opener: Int) -> Int? {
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
  func enclosingCalls(at index: Int, where isWanted: (Int) -> Bool) -> [Call] {
    openers(around: index).compactMap(callee).filter(isWanted).map(call(at:))
  }

  /// The first token of the statement whose block opens at `brace`, such as `if` or `for`.
  func startOfHeader(before brace: Int) -> Int {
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

  func isLoop(_ brace: Int) -> Bool {
    guard kind(brace) == .leftBrace else { return false }
    if [.for, .while].contains(keyword(startOfHeader(before: brace))) { return true }
    return callee(of: brace).map {
      ["ForEach", "BookPattern", "forEach", "map", "flatMap", "compactMap"].contains(word($0))
    }
      ?? false
  }

  func isInLoop(_ index: Int) -> Bool { openers(around: index).contains(where: isLoop) }
}

extension String {
  /// Without the first of `suffixes` that it ends with, unless nothing would be left.
  func dropping(_ suffixes: String...) -> String {
    suffixes.lazy.compactMap { withoutSuffix($0)?.nonEmpty }.first ?? self
  }

  /// `Tag` for `Shop.Tag`.
  var lastName: String { cut(atLast: ".")?.after ?? self }
}
