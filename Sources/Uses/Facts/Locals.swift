import Basics
import SwiftScan

/// The parameters and local variables that are in scope, as code is read from its start.
struct Locals {
  struct Local {
    let name: Name
    let scope: Range<Int>
    /// The token of a name that has its type: its annotation, or the last link of its value.
    var typeToken: Int?
    /// False where `scope` is only roughly known, so that the name may also mean a member.
    var isCertain = true
  }

  /// Only so many are searched for each name, which keeps a function of any size linear.
  private static let mostSearched = 64
  /// A pattern, such as that of a `for`, ends within this many tokens.
  private static let longestPattern = 24

  private let outline: Outline
  private var locals: [Local] = []

  init(_ outline: Outline) { self.outline = outline }

  mutating func removeAll() { locals.removeAll(keepingCapacity: true) }

  mutating func local(named name: Name, at index: Int) -> Local? {
    while let last = locals.last, last.scope.upperBound <= index { locals.removeLast() }
    return locals.suffix(Self.mostSearched).last { $0.name == name && $0.scope.contains(index) }
  }

  mutating func addParameters(in list: Int, scope: Range<Int>) {
    for colon in outline.topLevel(outline.contents(of: list)) where outline.kind(colon) == .colon {
      locals.append(Local(name: outline.hashedWord(colon - 1), scope: scope, typeToken: plainType(from: colon + 1)))
    }
  }

  mutating func addParameters(ofClosure brace: Int) {
    let code = outline.closureBody(brace)
    for index in span(brace + 1, code.lowerBound) where isVariable(index) {
      let isCaptured = outline.opener(around: index).map(outline.kind) == .leftBracket
      if !isCaptured { locals.append(Local(name: outline.hashedWord(index), scope: code)) }
    }
  }

  /// For the `let`, `var` or `for` at `keyword`.
  mutating func addBinding(at keyword: Int) {
    let name = keyword + 1
    let end = endOfBlock(around: keyword)
    let isAnnotated = outline.kind(name + 1) == .colon && outline.keyword(keyword - 1) != .case
    guard outline.keyword(keyword) != .for, isAnnotated || outline.spells(name + 1, "=") else {
      return addPattern(from: name, end: end)
    }
    let value = isAnnotated ? (last: plainType(from: name + 2), end: name + 2) : chain(from: name + 2)
    let isStatement = outline.startsLine(keyword) && outline.kind(keyword - 1) != .comma
    // A variable is not in scope in its own value.
    let start = isStatement ? outline.endOfStatement(from: keyword) : value.end
    locals.append(
      Local(name: outline.hashedWord(name), scope: span(start, end), typeToken: value.last, isCertain: isStatement))
  }

  private mutating func addPattern(from start: Int, end: Int) {
    for index in span(start, end).prefix(Self.longestPattern) {
      let isOver = outline.keyword(index).isReserved && outline.keyword(index) != .let || outline.spells(index, "=")
      if isOver || outline.kind(index) == .leftBrace || outline.startsLine(index) { return }
      guard isVariable(index) else { continue }
      locals.append(Local(name: outline.hashedWord(index), scope: span(index + 1, end), isCertain: false))
    }
  }

  private func isVariable(_ index: Int) -> Bool {
    outline.kind(index) == .name && !outline.isCapitalized(index) && outline.kind(index - 1) != .dot
  }

  private func endOfBlock(around index: Int) -> Int {
    var opener = outline.opener(around: index)
    if let inner = opener, outline.kind(inner) == .leftParen { opener = outline.opener(around: inner) }
    return opener.map(outline.after) ?? outline.all.upperBound
  }

  /// The last name of a type such as `any Cart.Row`. Nil for a generic type, a collection or a function.
  private func plainType(from start: Int) -> Int? {
    var last = outline.isCapitalized(start) ? start : start + 1
    guard outline.kind(start) == .name, outline.isCapitalized(last) else { return nil }
    while outline.kind(last + 1) == .dot, outline.isCapitalized(last + 2) { last += 2 }
    return outline.afterGenerics(last + 1) == last + 1 && !outline.spells(last + 1, "&") ? last : nil
  }

  /// Follows `a.b(c).d`. `last` is nil where the value is more than that.
  private func chain(from start: Int) -> (last: Int?, end: Int) {
    var index = outline.keyword(start) == .try || outline.keyword(start) == .await ? start + 1 : start
    while outline.kind(index) == .name {
      let link = index
      index += 1
      if outline.kind(index) == .leftParen, !outline.startsLine(index) { index = outline.after(index) }
      if outline.isPostfixMark(index) { index += 1 }
      guard outline.kind(index) == .dot else {
        let isNewStatement = outline.startsLine(index) && outline.kind(index) != .operator
        let isOver = isNewStatement || outline.kind(index) == .comma || outline.keyword(index) == .else
        return (isOver ? link : nil, index)
      }
      index += 1
    }
    return (nil, index)
  }
}

extension Outline {
  /// The `?` or `!` that touches the value before it.
  func isPostfixMark(_ index: Int) -> Bool {
    isUnwrapMark(index) && tokens[safe: index - 1]?.end == tokens[index].start
  }
}
