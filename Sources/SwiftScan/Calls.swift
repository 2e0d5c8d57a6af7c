import Basics

/// A name with whatever arguments and trailing closures follow it. A bare name is a call with none.
package struct Call {
  package struct Argument {
    package let label: String?
    package let value: Range<Int>
  }

  package let nameIndex: Int
  /// The tokens between `<` and `>`.
  package let generics: Range<Int>
  package let arguments: [Argument]
  /// Trailing closures. Each value starts at the brace.
  package let closures: [Argument]
  package let hasParentheses: Bool
  /// The index after the call.
  package let end: Int

  package var range: Range<Int> { nameIndex..<end }

  package var isInvoked: Bool { hasParentheses || !closures.isEmpty }

  package var unlabelled: [Range<Int>] { arguments.filter { $0.label == nil }.map(\.value) }

  package subscript(label: String) -> Range<Int>? { arguments.first { $0.label == label }?.value }
}

extension Outline {
  /// Reads from the name or `#macro` at `index`. `Tag.init(…)` reads as `Tag(…)`.
  package func call(at index: Int) -> Call {
    var next = index + 1
    var generics = next..<next
    // After any other name, a `<` compares.
    if isCapitalized(index) || kind(index) == .poundWord {
      let end = afterGenerics(next)
      if end > next { generics = span(next + 1, end - 1) }
      next = end
      if kind(next) == .dot, spells(next + 1, "init") { next += 2 }
    }
    let hasParentheses = kind(next) == .leftParen && !startsLine(next)
    let arguments = hasParentheses ? arguments(in: next) : []
    if hasParentheses { next = after(next) }
    let closures = trailingClosures(from: next)
    return Call(
      nameIndex: index, generics: generics, arguments: arguments, closures: closures, hasParentheses: hasParentheses,
      end: closures.last?.value.upperBound ?? next)
  }

  /// Every place that calls `name`; not where it is declared or only named as a type.
  package func calls(to name: StaticString, in range: Range<Int>? = nil) -> [Call] {
    indexes(of: name, in: range).compactMap { index in
      let isDeclared = keyword(index - 1).introducesDeclaration || spells(index - 1, "macro")
      let isResultType = spells(index - 1, "->")
      if isDeclared || isResultType { return nil }
      let call = call(at: index)
      return call.isInvoked && !isTypeBeforeBody(call) ? call : nil
    }
  }

  /// The elements of a parenthesised list, with their labels.
  package func arguments(in parenthesis: Int) -> [Call.Argument] {
    commaSeparated(contents(of: parenthesis)).map { part in
      let first = part.lowerBound
      guard kind(first) == .name, kind(first + 1) == .colon else { return Call.Argument(label: nil, value: part) }
      return Call.Argument(label: word(first), value: span(first + 2, part.upperBound))
    }
  }

  /// The brace of a call's main closure: the first trailing one, else the last in its parentheses.
  package func closure(of call: Call) -> Int? {
    if let trailing = call.closures.first { return trailing.value.lowerBound }
    return call.arguments.last { kind($0.value.lowerBound) == .leftBrace }?.value.lowerBound
  }

  /// The elements of the array literal that starts `range`.
  package func elements(of range: Range<Int>) -> [Range<Int>]? {
    guard kind(range.lowerBound) == .leftBracket, after(range.lowerBound) == range.upperBound else { return nil }
    return commaSeparated(contents(of: range.lowerBound))
  }

  /// The parts of `range` between its own commas, without the empty ones.
  package func commaSeparated(_ range: Range<Int>) -> [Range<Int>] {
    var parts: [Range<Int>] = []
    var start = range.lowerBound
    var index = range.lowerBound
    while index < range.upperBound {
      if kind(index) == .comma {
        if start < index { parts.append(start..<index) }
        start = index + 1
      }
      // The comma of `Pair<A, B>` separates nothing here.
      index = isCapitalized(index) ? afterGenerics(index + 1) : after(index)
    }
    if start < range.upperBound { parts.append(start..<range.upperBound) }
    return parts
  }

  /// Whether `label: {` starts here. `default: {` is a case of a switch.
  func startsLabelledClosure(_ index: Int) -> Bool {
    kind(index) == .name && keyword(index) != .default && kind(index + 1) == .colon && kind(index + 2) == .leftBrace
  }

  private func trailingClosures(from start: Int) -> [Call.Argument] {
    guard kind(start) == .leftBrace else { return [] }
    var next = after(start)
    var closures = [Call.Argument(label: nil, value: start..<next)]
    while startsLabelledClosure(next) {
      let brace = next + 2
      closures.append(Call.Argument(label: word(next), value: brace..<after(brace)))
      next = after(brace)
    }
    return closures
  }

  /// In `var tag: Tag { … }`, what looks like a trailing closure is the declaration's body.
  private func isTypeBeforeBody(_ call: Call) -> Bool {
    guard !call.hasParentheses, let closure = call.closures.first else { return false }
    return declarations(around: call.nameIndex).first?.body == closure.value.lowerBound
  }
}
