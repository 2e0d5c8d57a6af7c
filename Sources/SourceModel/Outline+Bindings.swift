import Basics
import SwiftScan

// What a local name stands for.
extension Outline {
  package enum Binding {
    /// A `let`, with the tokens of its value.
    case constant(Range<Int>)
    /// A parameter, a `var`, or a name that a pattern binds.
    case variable
  }

  /// How far back another binding of a name is looked for, which keeps a very long function linear.
  private static let tokensSearchedForRebinding = 2048
  /// How far a name may be from the `in` of its closure or loop.
  private static let tokensSearchedForIn = 8
  /// How far a value may be from its `let`, with a type between them.
  private static let tokensSearchedForIntroducer = 16

  /// What a name stands for if the function around `index` declares it.
  package func binding(of name: String, at index: Int) -> Binding? {
    guard let function = declarations(around: index).first, !function.isType else { return nil }
    guard let local = localValue(named: name, before: index), function.range.contains(local.lowerBound) else {
      return isBound(name, in: span(function.nameIndex + 1, index), of: function) ? .variable : nil
    }
    if isBound(name, in: span(local.upperBound, index), of: function) { return .variable }
    return isIntroducedByLet(local) ? .constant(local) : .variable
  }

  /// Whether some of these tokens give the name a value that cannot be followed.
  private func isBound(_ name: String, in range: Range<Int>, of function: Declaration) -> Bool {
    range.suffix(Self.tokensSearchedForRebinding).contains { index in
      guard kind(index) == .name, kind(index - 1) != .dot, word(index) == name else { return false }
      return bindsName(at: index, in: function)
    }
  }

  private func bindsName(at index: Int, in function: Declaration) -> Bool {
    if let body = function.body, index < body {
      let isParameter = kind(index + 1) == .colon
      return isParameter
    }
    if isLetOrVar(index - 1) {
      // `if let name {` keeps the value, and `let name = …` is a local, which can be followed.
      let onlyUnwraps = [.comma, .leftBrace].contains(kind(index + 1)) || keyword(index + 1) == .else
      return !onlyUnwraps && !spells(index + 1, "=")
    }
    let isAssigned = spells(index + 1, "=") && kind(index - 1) != .comma
    return isAssigned || precedesIn(index)
  }

  /// `for name in`, or `{ name, other in`.
  private func precedesIn(_ index: Int) -> Bool {
    for next in span(index + 1, index + Self.tokensSearchedForIn) {
      if kind(next) == .leftBrace || startsLine(next) { return false }
      if keyword(next) == .in { return true }
    }
    return false
  }

  private func isIntroducedByLet(_ value: Range<Int>) -> Bool {
    let before = span(0, value.lowerBound).suffix(Self.tokensSearchedForIntroducer)
    guard let introducer = before.last(where: isLetOrVar) else { return false }
    return keyword(introducer) == .let
  }

  private func isLetOrVar(_ index: Int) -> Bool { keyword(index) == .let || keyword(index) == .var }
}
