import Basics
import SwiftScan

/// A real call of a view, cut out of the code around it.
package struct Example {
  private static let mostChosen = 4
  /// A longer one is shown only if there is no other.
  private static let longestWelcome = 420
  /// A longer one is never shown.
  private static let longest = 1200
  /// An example of this length is worth half as much as a very short one with the same traits.
  private static let halvingLength = 200.0
  /// A closure with more tokens is the caller's own business.
  private static let longestClosure = 24
  /// Of the statements that set up an object after it is made.
  private static let mostSetUpStatements = 4

  package let path: WorkspacePath
  /// Counted from 1.
  package let line: Int
  package let code: String
  /// Its labels and the members that it names, by which calls differ.
  private let traits: Set<String>

  /// Nil where the name at `token` makes or applies nothing, as in a type annotation.
  package init?(at token: Int, in outline: Outline, lines: LineMap, path: WorkspacePath, factories: Set<String>) {
    guard let call = outline.use(at: token, factories: factories) else { return nil }
    let tokens = Self.withSetUp(call, in: outline)
    let folded = Self.longClosures(in: tokens, of: outline)
    code = Self.text(of: tokens, folding: folded, in: outline)
    guard code.utf8.count <= Self.longest else { return nil }
    self.path = path
    line = lines.position(at: outline.tokens[tokens.lowerBound].start).line + 1
    traits = Self.traits(of: tokens, in: outline)
  }

  /// The most usual call comes first, and each further one shows what those before it do not.
  package static func choose(among all: [Example]) -> [Example] {
    let short = all.filter { $0.code.utf8.count <= longestWelcome }
    var candidates = short.isEmpty ? all : short
    var unseen = all.flatMap(\.traits).occurrences
    var chosen: [Example] = []
    while chosen.count < mostChosen {
      guard let best = candidates.max(by: { $0.worth(given: unseen) < $1.worth(given: unseen) }) else { break }
      chosen.append(best)
      for trait in best.traits { unseen[trait] = nil }
      candidates.removeAll { $0.worth(given: unseen) == 0 }
    }
    return chosen
  }

  /// `unseen` says how many calls have each trait that no chosen one shows.
  private func worth(given unseen: [String: Int]) -> Double {
    Double(traits.reduce(0) { $0 + unseen[$1, default: 0] }) / (1 + Double(code.utf8.count) / Self.halvingLength)
  }

  /// With the `let` before a call, if the next statements set up what it made.
  private static func withSetUp(_ call: Range<Int>, in outline: Outline) -> Range<Int> {
    let variable = call.lowerBound - 2
    let isBound = [.let, .var].contains(outline.keyword(variable - 1)) && outline.spells(variable + 1, "=")
    guard isBound, outline.endOfStatement(from: variable - 1) == call.upperBound else { return call }
    var end = call.upperBound
    for _ in 0..<mostSetUpStatements where outline.word(end) == outline.word(variable) && outline.kind(end + 1) == .dot
    {
      end = outline.endOfStatement(from: end)
    }
    return end == call.upperBound ? call : variable - 1..<end
  }

  /// Their opening braces.
  private static func longClosures(in tokens: Range<Int>, of outline: Outline) -> [Int] {
    var braces: [Int] = []
    var token = tokens.lowerBound
    while token < tokens.upperBound {
      let isBrace = outline.kind(token) == .leftBrace
      if isBrace, outline.contents(of: token).count > longestClosure { braces.append(token) }
      token = isBrace ? outline.after(token) : token + 1
    }
    return braces
  }

  private static func text(of tokens: Range<Int>, folding braces: [Int], in outline: Outline) -> String {
    var pieces: [String] = []
    var start = tokens.lowerBound
    for brace in braces {
      pieces.append(outline.source(of: start..<outline.closureBody(brace).lowerBound))
      start = outline.contents(of: brace).upperBound
    }
    pieces.append(outline.source(of: span(start, tokens.upperBound)))
    let lines = pieces.joined(separator: " /* … */ ").lines
    // Later lines may be aligned with the call, or with the statement around it.
    let offset = outline.tokens[tokens.lowerBound].start
    let margins = lines.dropFirst().filter { !$0.trimmed.isEmpty }.map { $0.utf8.prefix(while: \.isBlank).count }
    let margin = (margins + [offset - outline.bytes.lineStart(before: offset)]).min() ?? 0
    return (lines.prefix(1) + lines.dropFirst().map { String(utf8: $0.utf8.dropFirst(margin)) }).joined(separator: "\n")
  }

  /// What closures hold does not count, and neither do the members of the caller's own values.
  private static func traits(of tokens: Range<Int>, in outline: Outline) -> Set<String> {
    var traits: Set<String> = [""]
    var token = tokens.lowerBound
    while token < tokens.upperBound {
      let isLabel = outline.kind(token + 1) == .colon
      let isImplied = outline.kind(token - 1) == .dot && [.colon, .leftParen].contains(outline.kind(token - 2))
      let isOfView =
        outline.kind(token - 1) == .dot && (token - 2 == tokens.lowerBound || outline.startsLine(token - 2))
      if let name = outline.name(token), isLabel || isImplied || isOfView { traits.insert(name) }
      token = outline.kind(token) == .leftBrace ? outline.after(token) : token + 1
    }
    return traits
  }
}

extension Outline {
  /// The tokens that make or apply a view, given the name of its type or of a shorthand for it.
  fileprivate func use(at token: Int, factories: Set<String>) -> Range<Int>? {
    var start = token
    while kind(start - 1) == .dot, isCapitalized(start - 2) { start -= 2 }
    var made = call(at: token)
    if !isCapitalized(token) {
      if start == token, kind(token - 1) == .dot { start -= 1 }
    } else if !made.isInvoked {
      guard kind(made.end) == .dot, factories.contains(word(made.end + 1)) else { return nil }
      made = call(at: made.end + 1)
    } else if !made.hasParentheses, !takesClosure(made, startingAt: start) {
      return nil
    }
    // A style or a modifier is shown with the call that applies it.
    let isOnlyArgument = kind(start - 1) == .leftParen && kind(made.end) == .rightParen && kind(start - 3) == .dot
    let isApplied = isOnlyArgument && (word(start - 2).hasSuffix("Style") || spells(start - 2, "modifier"))
    return isApplied ? start - 3..<made.end + 1 : start..<made.end
  }

  /// A brace also follows the type in a declaration's header, and in `if x is Tag {`.
  private func takesClosure(_ call: Call, startingAt start: Int) -> Bool {
    let isBody = declarations(around: call.nameIndex).first?.body == call.closures.first?.value.lowerBound
    let isTested = keyword(start - 1) == .is || keyword(start - 1) == .as || keyword(start - 2) == .as
    return isConstructed(call.nameIndex) && !isBody && !isTested
  }
}
