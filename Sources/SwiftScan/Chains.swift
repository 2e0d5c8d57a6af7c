import Basics

/// A chain is followed backwards from each of its links, so this bound keeps an absurd one linear.
private let linkLimit = 256

/// An expression of this many tokens is no mere name.
private let memberPathTokenLimit = 32

// Chains of members and calls, such as `a.b(c).d { }`.
extension Outline {
  /// The links of the chain that starts `range`, leaving out `try` and `return` before it.
  package func chain(in range: Range<Int>) -> [Call] {
    var index = range.lowerBound
    while leadsIntoChain(index) { index += 1 }
    var links: [Call] = []
    if kind(index) == .name, index < range.upperBound {
      let first = call(at: index)
      links.append(first)
      index = first.end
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
      } else if isUnwrapMark(index) || kind(index) == .leftBracket, !startsLine(index) {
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
    for _ in 0..<linkLimit {
      let dot = start - 1
      guard kind(dot) == .dot else { break }
      var endOfLink = dot - 1
      while isUnwrapMark(endOfLink), bytes.isLeftBound(tokens[endOfLink].start) { endOfLink -= 1 }
      var name = endOfLink
      while isCloser(name), let opener = opener(around: name) { name = opener - 1 }
      guard kind(name) == .name, !keyword(name).precedesExpression else {
        // The chain starts with brackets, as in `[a].b`, or with its dot, as in `.b`.
        let skippedBrackets = name < endOfLink
        return skippedBrackets ? name + 1 : dot
      }
      start = name
    }
    return start
  }

  /// The tokens before the dot of a call. Empty if it has no receiver.
  package func receiver(of call: Call) -> Range<Int> {
    span(startOfChain(endingAt: call.nameIndex), call.nameIndex - 1)
  }

  /// The names of `a.b.c`, if `range` holds nothing else. A leading dot and optional chaining are allowed.
  package func memberPath(_ range: Range<Int>) -> [String]? {
    guard !range.isEmpty, range.count < memberPathTokenLimit else { return nil }
    guard range.allSatisfy({ kind($0) == .name || kind($0) == .dot || isUnwrapMark($0) }) else { return nil }
    return range.compactMap(name)
  }

  /// `return`, `try`, `await`, or the mark of `try?` and `try!`.
  private func leadsIntoChain(_ index: Int) -> Bool {
    switch keyword(index) {
    case .return, .try, .await: true
    default: keyword(index - 1) == .try && kind(index) == .operator
    }
  }
}
