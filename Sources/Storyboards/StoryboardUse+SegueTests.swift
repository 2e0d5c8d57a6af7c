import Basics
import SourceModel
import SwiftScan

// Comparisons of a segue's identifier, in `prepare(for:sender:)` and `shouldPerformSegue`.
extension StoryboardUseReader {
  func segueTests() -> [StoryboardUse] {
    outline.declarations.flatMap { function -> [StoryboardUse] in
      guard function.keyword == .func, let body = function.body, let list = outline.parameterList(of: function) else {
        return []
      }
      let signature = [function.nameIndex, list + 1].map(outline.word)
      guard signature == ["prepare", "for"] || signature == ["shouldPerformSegue", "withIdentifier"] else { return [] }
      let subject = [outline.word(list + 2)] + (signature[0] == "prepare" ? ["identifier"] : [])
      return outline.contents(of: body).flatMap { index -> [StoryboardUse] in
        if outline.keyword(index) == .switch { return cases(ofSwitchAt: index, on: subject) }
        guard outline.spells(index, "==") || outline.spells(index, "!=") else { return [] }
        let left = span(outline.startOfChain(endingAt: index - (outline.spells(index - 1, "!") ? 2 : 1)), index)
        let right = span(index + 1, endOfOperand(at: index + 1))
        return [(left, right), (right, left)].compactMap { one, other in
          enumeration(of: one, is: subject).flatMap { test(other, enumeration: $0) }
        }
      }
    }
  }

  private func endOfOperand(at start: Int) -> Int {
    var end = outline.kind(start) == .dot ? start + 2 : outline.after(start)
    while outline.kind(end) == .dot, outline.kind(end + 1) == .name { end += 2 }
    // What follows may make the operand something else.
    let goesOn =
      [.leftParen, .leftBracket].contains(outline.kind(end)) && !outline.startsLine(end) || outline.spells(end, "+")
    return goesOn ? start : end
  }

  private func cases(ofSwitchAt index: Int, on subject: [String]) -> [StoryboardUse] {
    guard
      let brace = outline.topLevel(span(index + 1, min(index + 64, outline.all.upperBound))).first(where: {
        outline.kind($0) == .leftBrace
      }),
      let enumeration = enumeration(of: index + 1..<brace, is: subject)
    else { return [] }
    let labels = outline.statements(in: outline.contents(of: brace)).filter { outline.keyword($0.lowerBound) == .case }
    return labels.flatMap { outline.commaSeparated($0.dropFirst().dropLast()) }.compactMap { pattern in
      var pattern = span(
        pattern.lowerBound, outline.topLevel(pattern).first { outline.keyword($0) == .where } ?? pattern.upperBound)
      if outline.spells(pattern.lowerBound + 1, "some") { pattern = outline.contents(of: pattern.lowerBound + 2) }
      return test(pattern, enumeration: enumeration)
    }
  }

  /// Nil unless `tokens` are the segue's identifier: as it is (no names), or made into the enum with these names.
  private func enumeration(of tokens: Range<Int>, is subject: [String], depth: Int = 0) -> [String]? {
    let tokens = span(
      tokens.lowerBound, outline.topLevel(tokens).first { outline.spells($0, "??") } ?? tokens.upperBound)
    guard depth < 4, !tokens.isEmpty else { return nil }
    if let path = outline.memberPath(tokens) {
      if path == subject { return [] }
      guard let name = path.only, case .constant(let local)? = outline.binding(of: name, at: tokens.lowerBound) else {
        return nil
      }
      return enumeration(of: local, is: subject, depth: depth + 1)
    }
    let links = outline.chain(in: tokens)
    return enumeration(of: links.last?["rawValue"] ?? 0..<0, is: subject, depth: depth + 1).map { _ in
      links.map { outline.word($0.nameIndex) }
    }
  }

  private func test(_ tokens: Range<Int>, enumeration: [String]) -> StoryboardUse? {
    var use = use(.segueTest, at: tokens)
    if case .path(let names, let scope) = use.name, names.first == "", !enumeration.isEmpty {
      use.name = .path(enumeration + names.dropFirst(), scope: scope)
    }
    return use.name == .unknown || use.name == .null ? nil : use
  }
}
