import Basics
import SourceModel
import SwiftScan

/// Finds the examples of a Quick spec, each with the labels around it.
struct QuickReader {
  struct Example {
    let pattern: NamePattern
    let tokens: Range<Int>
    /// The first token of its own label.
    let label: Int
    /// The brace of its closure.
    let body: Int?
    /// It is an `itBehavesLike` or a helper's call, which stands for all the examples that it brings in.
    let isShared: Bool
    let isPending: Bool

    var name: String { pattern.description }
  }

  private static let groups: Set = ["describe", "context", "fdescribe", "fcontext", "xdescribe", "xcontext"]
  private static let examples: Set = ["it", "fit", "xit", "pending"]
  private static let sharedExamples: Set = ["itBehavesLike", "fitBehavesLike", "xitBehavesLike"]
  private static let hooks: Set = [
    "beforeEach", "justBeforeEach", "afterEach", "aroundEach", "beforeSuite", "afterSuite", "sharedExamples",
  ]
  private static let depthLimit = 24

  private let outline: Outline
  private(set) var examples: [Example] = []
  /// The spec calls a function between its examples, which may add more.
  private(set) var hasHiddenTests = false

  /// `spec` is the brace of the `spec()` function.
  init(_ outline: Outline, spec: Int) {
    self.outline = outline
    read(block: spec, labels: nil, isPending: false, depth: 0)
    let written = outline.calls(to: "it", in: outline.contents(of: spec))
    let found = Set(examples.map(\.tokens.lowerBound))
    let isShared = { (call: Call) in
      !outline.enclosingCalls(at: call.nameIndex) { outline.spells($0, "sharedExamples") }.isEmpty
    }
    if written.contains(where: { !found.contains($0.nameIndex) && !isShared($0) }) { hasHiddenTests = true }
  }

  private mutating func read(block: Int, labels: NamePattern?, isPending: Bool, depth: Int) {
    guard depth < Self.depthLimit else { return }
    for statement in outline.statements(in: outline.closureBody(block)) {
      let start = statement.lowerBound
      let word = outline.name(start) ?? ""
      if Self.groups.contains(word) || Self.examples.contains(word) || Self.sharedExamples.contains(word) {
        read(outline.call(at: start), labels: labels, isPending: isPending, depth: depth)
      } else if !Self.hooks.contains(word), outline.keyword(start) != .let, outline.keyword(start) != .var {
        // A loop or a condition may hold examples, and any other statement may call something that does.
        let blocks = outline.topLevel(statement).filter { outline.kind($0) == .leftBrace }
        hasHiddenTests = hasHiddenTests || blocks.isEmpty || outline.keyword(start) == .none
        if let labels, declaresExamples(statement) {
          examples.append(
            Example(pattern: labels, tokens: statement, label: start, body: nil, isShared: true, isPending: isPending))
          continue
        }
        for inner in blocks { read(block: inner, labels: labels, isPending: isPending, depth: depth + 1) }
      }
    }
  }

  private mutating func read(_ call: Call, labels outer: NamePattern?, isPending: Bool, depth: Int) {
    guard let argument = call.unlabelled.first else { return }
    let word = outline.word(call.nameIndex)
    let own = label(argument)
    let labels = outer.map { $0 + NamePattern(", ") + own } ?? own
    let isPending = isPending || word.hasPrefix("x") || word == "pending"
    if !Self.groups.contains(word) {
      examples.append(
        Example(
          pattern: labels, tokens: call.range, label: argument.lowerBound, body: outline.closure(of: call),
          isShared: Self.sharedExamples.contains(word), isPending: isPending))
    } else if let block = outline.closure(of: call) {
      read(block: block, labels: labels, isPending: isPending, depth: depth + 1)
    }
  }

  /// A call that stands where an example could, and is given a view or is named like one, brings examples of its own.
  private func declaresExamples(_ statement: Range<Int>) -> Bool {
    let start = statement.lowerBound
    guard outline.keyword(start) == .none, let name = outline.name(start), !outline.isCapitalized(start) else {
      return false
    }
    let call = outline.call(at: start)
    guard call.isInvoked, call.range == statement else { return false }
    let words = statement.compactMap(outline.name)
    guard Self.examples.isDisjoint(with: words), Self.sharedExamples.isDisjoint(with: words) else { return false }
    return !call.closures.isEmpty || name.diskKey.includes("snapshot") || name.identifierWords.first == "it"
  }

  /// A `Behavior` is named after its type.
  private func label(_ argument: Range<Int>) -> NamePattern {
    if let path = outline.memberPath(argument), path.count == 2, path[1] == "self" { return NamePattern(path[0]) }
    return outline.nameParts(of: argument).pattern(for: nil)
  }
}
