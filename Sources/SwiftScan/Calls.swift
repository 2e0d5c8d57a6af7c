import Basics

/// A name with whatever arguments and trailing closures follow it. A bare name is a call with none.
package struct Call {
  package struct Argument {
    package let label: String?
    package let value: Range<Int>
  }

  package let nameIndex: Int
  package let generics: Range<Int>
  package let arguments: [Argument]
  /// Trailing closures. Each value starts at the brace.
  package let closures: [Argument]
  package let hasParentheses: Bool
  package let end: Int

  package var range: Range<Int> { nameIndex..<end }

  package var isInvoked: Bool { hasParentheses || !closures.isEmpty }

  package var unlabelled: [Range<Int>] { arguments.filter { $0.label == nil }.map(\.value) }

  package subscript(label: String) -> Range<Int>? { arguments.first { $0.label == label }?.value }
}

extension Outline {
  /// Reads from the name or `#macro` at `index`. `Tag.init(…)` reads as `Tag(…)`.
  package func call(at index: Int) -> Call {
    let takesGenerics = isCapitalized(index) || kind(index) == .poundWord
    var next = takesGenerics ? afterGenerics(index + 1) : index + 1
    let generics = next > index + 1 ? span(index + 2, next - 1) : next..<next
    if kind(next) == .dot, spells(next + 1, "init"), takesGenerics { next += 2 }
    let hasParentheses = kind(next) == .leftParen && !startsLine(next)
    let arguments = hasParentheses ? arguments(in: next) : []
    if hasParentheses { next = after(next) }
    var closures: [Call.Argument] = []
    if kind(next) == .leftBrace {
      closures.append(Call.Argument(label: nil, value: next..<after(next)))
      next = after(next)
      while kind(next) == .name, keyword(next) != .default, kind(next + 1) == .colon, kind(next + 2) == .leftBrace {
        closures.append(Call.Argument(label: word(next), value: next + 2..<after(next + 2)))
        next = after(next + 2)
      }
    }
    return Call(
      nameIndex: index, generics: generics, arguments: arguments, closures: closures, hasParentheses: hasParentheses,
      end: next)
  }

  /// Every place that calls `name`; not where it is declared or only named as a type.
  package func calls(to name: StaticString, in range: Range<Int>? = nil) -> [Call] {
    indexes(of: name, in: range).compactMap { index in
      guard !keyword(index - 1).introducesDeclaration, !spells(index - 1, "macro"), !spells(index - 1, "->") else {
        return nil
      }
      let call = call(at: index)
      let namesType =
        !call.hasParentheses && declarations(around: index).first?.body == call.closures.first?.value.first
      return call.isInvoked && !namesType ? call : nil
    }
  }

  /// The elements of a parenthesised list, with their labels.
  package func arguments(in parenthesis: Int) -> [Call.Argument] {
    commaSeparated(contents(of: parenthesis)).map { part in
      let first = part.lowerBound
      return kind(first) == .name && kind(first + 1) == .colon
        ? Call.Argument(label: word(first), value: span(first + 2, part.upperBound))
        : Call.Argument(label: nil, value: part)
    }
  }

  /// The brace of a call's main closure: the first trailing one, else the last in its parentheses.
  package func closure(of call: Call) -> Int? {
    (call.closures.first ?? call.arguments.last { kind($0.value.lowerBound) == .leftBrace })?.value.lowerBound
  }

  /// The links of `a.b(c).d { }` that starts `range`, leaving out `try` and `return` before it.
  package func chain(in range: Range<Int>) -> [Call] {
    var index = range.lowerBound
    while [.return, .try, .await].contains(keyword(index)) || keyword(index - 1) == .try && kind(index) == .operator {
      index += 1
    }
    var links: [Call] = []
    if kind(index) == .name, index < range.upperBound {
      links.append(call(at: index))
      index = links[0].end
    } else if kind(index) == .leftParen {
      index = after(index)
    }
    while index < range.upperBound {
      if kind(index) == .dot, kind(index + 1) == .name {
        let link = call(at: index + 1)
        links.append(link)
        index = link.end
      } else if directive(index) != nil {
        index = endOfLine(from: index, limit: range.upperBound)
      } else if spells(index, "?") || spells(index, "!") || kind(index) == .leftBracket, !startsLine(index) {
        index = after(index)
      } else {
        break
      }
    }
    return links
  }

  /// The first token of the chain that the member name at `index` belongs to.
  package func startOfChain(endingAt index: Int) -> Int {
    var start = index
    for _ in 0..<256 {
      guard kind(start - 1) == .dot else { break }
      var previous = start - 2
      while spells(previous, "?") || spells(previous, "!"), bytes.isLeftBound(tokens[previous].start) { previous -= 1 }
      let last = previous
      while isCloser(previous), let opener = opener(around: previous) { previous = opener - 1 }
      guard kind(previous) == .name, !keyword(previous).precedesExpression else {
        return previous < last ? previous + 1 : start - 1
      }
      start = previous
    }
    return start
  }

  /// The tokens before the dot of a call. Empty if it has no receiver.
  package func receiver(of call: Call) -> Range<Int> {
    span(startOfChain(endingAt: call.nameIndex), call.nameIndex - 1)
  }

  /// The elements of the array literal that starts `range`.
  package func elements(of range: Range<Int>) -> [Range<Int>]? {
    guard kind(range.lowerBound) == .leftBracket, after(range.lowerBound) == range.upperBound else { return nil }
    return commaSeparated(contents(of: range.lowerBound))
  }

  /// The names of `a.b.c`, if `range` holds nothing else. A leading dot and optional chaining are allowed.
  package func memberPath(_ range: Range<Int>) -> [String]? {
    guard !range.isEmpty, range.count < 32,
      range.allSatisfy({ kind($0) == .name || kind($0) == .dot || spells($0, "?") || spells($0, "!") })
    else { return nil }
    return range.compactMap(name)
  }
}
