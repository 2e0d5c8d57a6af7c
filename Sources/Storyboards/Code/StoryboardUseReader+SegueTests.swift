import Basics
import SourceModel
import SwiftScan

/// The shape in which code holds a segue's identifier.
private enum IdentifierForm {
  case string
  /// Made into a case of the enum with these names, by `Ids.Segue(rawValue:)`.
  case enumCase(of: [String])
}

// Comparisons of a segue's identifier, in `prepare(for:sender:)` and `shouldPerformSegue`. Throughout, `identifier` is
// how the function spells it, such as `["segue", "identifier"]`.
extension StoryboardUseReader {
  /// A `switch` on an identifier has a short subject, so its brace is looked for no further than this many tokens.
  private static let longestSwitchHeader = 64
  /// How many locals and conversions are followed. Real code has two or three, and broken code may have a cycle.
  private static let mostIndirections = 4

  func segueTests() -> [StoryboardUse] {
    var uses: [StoryboardUse] = []
    for function in outline.declarations where function.keyword == .func {
      guard let body = function.body, let identifier = spellingOfIdentifier(in: function) else { continue }
      for index in outline.contents(of: body) {
        if outline.keyword(index) == .switch {
          uses += tests(inSwitchAt: index, on: identifier)
        } else if outline.spells(index, "==") || outline.spells(index, "!=") {
          uses += tests(inComparisonAt: index, on: identifier)
        }
      }
    }
    return uses
  }

  /// Nil unless the function is one of the two that are told about a segue.
  private func spellingOfIdentifier(in function: Declaration) -> [String]? {
    guard let list = outline.parameterList(of: function) else { return nil }
    let label = list + 1
    let parameter = list + 2
    switch (outline.word(function.nameIndex), outline.word(label)) {
    case ("prepare", "for"): return [outline.word(parameter), "identifier"]
    case ("shouldPerformSegue", "withIdentifier"): return [outline.word(parameter)]
    default: return nil
    }
  }

  private func tests(inComparisonAt comparison: Int, on identifier: [String]) -> [StoryboardUse] {
    let isUnwrapped = outline.spells(comparison - 1, "!")
    let lastName = isUnwrapped ? comparison - 2 : comparison - 1
    let left = span(outline.startOfChain(endingAt: lastName), comparison)
    let right = operand(startingAt: comparison + 1)
    var uses: [StoryboardUse] = []
    if let form = form(of: identifier, in: left), let use = test(against: right, form: form) { uses.append(use) }
    if let form = form(of: identifier, in: right), let use = test(against: left, form: form) { uses.append(use) }
    return uses
  }

  /// A literal or a path of members. Empty if what follows may make the operand something else.
  private func operand(startingAt start: Int) -> Range<Int> {
    var end = outline.kind(start) == .dot ? start + 2 : outline.after(start)
    while outline.kind(end) == .dot, outline.kind(end + 1) == .name { end += 2 }
    let isBracket = outline.kind(end) == .leftParen || outline.kind(end) == .leftBracket
    let isCallOrSubscript = isBracket && !outline.startsLine(end)
    if isCallOrSubscript || outline.spells(end, "+") { return start..<start }
    return span(start, end)
  }

  private func tests(inSwitchAt keyword: Int, on identifier: [String]) -> [StoryboardUse] {
    let header = span(keyword + 1, min(keyword + Self.longestSwitchHeader, outline.all.upperBound))
    guard let brace = outline.topLevel(header).first(where: { outline.kind($0) == .leftBrace }),
      let form = form(of: identifier, in: keyword + 1..<brace)
    else { return [] }
    var uses: [StoryboardUse] = []
    for label in outline.statements(in: outline.contents(of: brace)) where outline.keyword(label.lowerBound) == .case {
      let betweenCaseAndColon = label.dropFirst().dropLast()
      for pattern in outline.commaSeparated(betweenCaseAndColon) {
        if let use = test(against: valueMatched(by: pattern), form: form) { uses.append(use) }
      }
    }
    return uses
  }

  /// A pattern without its `where` clause, and without `.some(…)` around it.
  private func valueMatched(by pattern: Range<Int>) -> Range<Int> {
    let start = pattern.lowerBound
    if outline.spells(start + 1, "some") { return outline.contents(of: start + 2) }
    let clause = outline.topLevel(pattern).first { outline.keyword($0) == .where }
    return span(start, clause ?? pattern.upperBound)
  }

  /// Nil unless `expression` is the segue's identifier, as it is or by way of locals and `rawValue:`.
  private func form(of identifier: [String], in expression: Range<Int>, depth: Int = 0) -> IdentifierForm? {
    let fallback = outline.topLevel(expression).first { outline.spells($0, "??") }
    let tokens = span(expression.lowerBound, fallback ?? expression.upperBound)
    guard depth < Self.mostIndirections, !tokens.isEmpty else { return nil }
    if let path = outline.memberPath(tokens) {
      if path == identifier { return .string }
      guard let name = path.only, case .constant(let value)? = outline.binding(of: name, at: tokens.lowerBound) else {
        return nil
      }
      return form(of: identifier, in: value, depth: depth + 1)
    }
    let chain = outline.chain(in: tokens)
    guard let rawValue = chain.last?["rawValue"], form(of: identifier, in: rawValue, depth: depth + 1) != nil else {
      return nil
    }
    return .enumCase(of: chain.map { outline.word($0.nameIndex) })
  }

  /// Nil if `tokens` cannot name a segue.
  private func test(against tokens: Range<Int>, form: IdentifierForm) -> StoryboardUse? {
    var use = makeUse(.segueTest, at: tokens)
    if use.name == .unknown || use.name == .null { return nil }
    // An implicit member such as `.pay` is a case of the enum on the other side.
    if case .enumCase(let enumNames) = form, case .path(let names, let scope) = use.name, names.first == "" {
      use.name = .path(enumNames + names.dropFirst(), scope: scope)
    }
    return use
  }
}
