import Basics
import SwiftScan

/// A story, a test or a type of tests, with the code by which it is known again in another version of the sources.
package struct CodeUnit: Hashable, Sendable {
  enum Kind: Sendable { case story, test, type, helper }

  package let path: WorkspacePath
  let kind: Kind
  /// The type around it.
  let owner: String?
  /// Nil for a story that has none, and for one of several namesakes.
  let name: String?
  let origin: Story.Origin
  /// Without its name, its comments and its white space.
  let code: String
  /// The same with its comments.
  let text: String
  /// What it draws is set up elsewhere, so that the same code may draw anything in another place.
  let dependsOnSurroundings: Bool
  /// An example's surroundings are its groups, and a function's are its type.
  let isExample: Bool
  /// It is a story whose name only run time knows.
  fileprivate(set) var isDynamic = false
  /// It is a provider's view with no name in sight, which a helper in another file may give it.
  fileprivate(set) var isUnnamedView = false
  /// No other of its file has the same code.
  fileprivate(set) var hasOwnCode = true

  var title: String { [owner, name ?? "an unnamed preview"].compactMap { $0 }.joined(separator: "/") }

  /// A source without its white space and the marks of its comments.
  package static func searchableText(_ bytes: some Collection<UInt8>) -> String {
    String(utf8: bytes.filter { !$0.isSpaceOrControl && !$0.isASCII("/") })
  }

  /// Whether its code stands in such a text, even if only in a comment.
  package func occurs(in searchableText: String) -> Bool {
    !code.isEmpty && searchableText.includes(Self.searchableText(text.utf8))
  }

  /// Whether an image that `old` wrote, and this test does not, was that of an assertion that has been deleted.
  ///
  /// Unnamed images are numbered in order, so the highest number is the deleted one's only if it was the last.
  func hasDroppedAssertion(of old: CodeUnit, isNumbered: Bool) -> Bool {
    let mentions = { (text: String) in text.diskKey.cuts(around: "snapshot").count }
    // One that stands in a comment is switched off.
    guard mentions(text) == mentions(code) else { return false }
    let withoutClosers = String(code.reversed().drop { $0 == "}" }.reversed())
    return !isNumbered || old.code.hasPrefix(withoutClosers)
  }

  func hasName(of other: CodeUnit) -> Bool {
    name != nil && (kind, owner, name) == (other.kind, other.owner, other.name)
  }
}

/// One version of a Swift file, as far as following its stories and tests needs it.
package final class SourceVersion: Sendable {
  /// Types of the frameworks, which say nothing of what a test draws.
  private static let frameworkPrefixes = ["XCT", "FB", "UI", "CG", "NS", "Self"]
  private static let groupWords: Set = ["describe", "context", "fdescribe", "fcontext"]

  package let path: WorkspacePath
  let units: [CodeUnit]
  /// The fingerprint of its tokens, without the names of its tests and their types.
  let skeleton: String
  /// The fingerprint of its tokens outside its tests, without the names of their types.
  let surroundings: String
  /// Some of its code cannot be read.
  let hidesCode: Bool
  private let searchableText: String
  private let byCode: [String: [CodeUnit]]
  private let byName: [String?: [CodeUnit]]

  package init(_ bytes: [UInt8], at path: WorkspacePath, extractor: Extractor) {
    self.path = path
    searchableText = CodeUnit.searchableText(bytes)
    let facts = extractor.facts(of: bytes)
    hidesCode = facts.tests.hidesCode
    guard facts.storyCount > 0 || !facts.tests.facts.types.isEmpty else {
      units = []
      skeleton = ""
      surroundings = ""
      byCode = [:]
      byName = [:]
      return
    }
    let outline = Outline(TokenizedText(bytes))
    let found = Self.stories(of: facts, in: outline, at: path) + Self.tests(of: facts, in: outline, at: path)
    let alike = found.grouped(by: \.code)
    units = found.map { unit in
      var unit = unit
      unit.hasOwnCode = alike[unit.code]?.count { $0.kind == unit.kind } == 1
      return unit
    }
    byCode = units.grouped(by: \.code)
    byName = units.grouped(by: \.name)
    skeleton = Self.skeleton(of: facts, in: outline, lines: LineMap(bytes, unit: extractor.unit))
    surroundings = Self.surroundings(of: facts, in: outline)
  }

  /// The same story or test in this version. A name decides, unless the code has gone to another name.
  package func counterpart(of unit: CodeUnit) -> CodeUnit? {
    let alike = byCode[unit.code]?.filter { $0.kind == unit.kind } ?? []
    let namesakes = byName[unit.name]?.filter(unit.hasName) ?? []
    // Two `#if` branches, or two examples, may share a name.
    let named = namesakes.first { $0.code == unit.code } ?? namesakes.first
    guard unit.name != nil else { return alike.first { $0.origin == unit.origin } ?? alike.first }
    guard let named else { return nil }
    let hasMovedOn = named.code != unit.code && unit.hasOwnCode
    return hasMovedOn ? alike.only ?? named : named
  }

  /// Whether a story beside the lost one computes its names, and so may have taken on its name.
  func hasDynamicSibling(of unit: CodeUnit) -> Bool {
    unit.kind == .story && unit.name != nil && units.contains { $0.isDynamic && $0.owner == unit.owner }
  }

  /// Whether a comment, or a function that is no test, still has its name or its code.
  func keepsSwitchedOff(_ unit: CodeUnit) -> Bool {
    // Code that several tests share says nothing of one, unless none of them is left.
    let isLive = units.contains { $0.kind == unit.kind && $0.code.includes(unit.code) }
    if !isLive, unit.occurs(in: searchableText) { return true }
    guard unit.kind == .test, !unit.isExample, let name = unit.name else { return false }
    let telling = name.withoutPrefix("test") ?? name
    if units.contains(where: { $0.kind == .helper && $0.name?.hasSuffix(telling) == true }) { return true }
    return !units.contains { $0.name == name } && searchableText.includes("func\(name.swiftName.withoutSpaces)(")
  }

  private static func stories(of facts: SourceFacts, in outline: Outline, at path: WorkspacePath) -> [CodeUnit] {
    let candidates = facts.linkable.stories
    let owner = { (story: StoryCandidate) in story.owner ?? story.component }
    let byName = candidates.grouped { [owner($0), $0.name.text] }
    return zip(candidates, facts.storyPlaces).enumerated().map { slot, pair in
      let (story, place) = pair
      // A provider's view has its name in its code.
      func withoutName(_ code: String) -> String {
        guard let name = story.name.literal else { return code.withoutSpaces }
        return code.replacingAll(".previewDisplayName(\(name.swiftLiteral))", with: "").withoutSpaces
      }

      return CodeUnit(
        path: path, kind: .story, owner: owner(story), name: byName[[owner(story), story.name.text]]?.only?.name.text,
        origin: .declared(slot), code: withoutName(code(at: place, in: outline)),
        text: withoutName(place.snippet(in: outline.text)), dependsOnSurroundings: !namesAType(place, in: outline),
        isExample: false, isDynamic: story.isDynamic, isUnnamedView: story.kind == .provider && story.name == .none)
    }
  }

  private static func tests(of facts: SourceFacts, in outline: Outline, at path: WorkspacePath) -> [CodeUnit] {
    let tests = facts.tests.facts
    let functions = zip(tests.functions, facts.tests.functionPlaces).enumerated().map { slot, pair in
      let (function, place) = pair
      return CodeUnit(
        path: path, kind: function.isTest ? .test : .helper, owner: function.owner, name: function.name,
        origin: .testFunction(slot), code: code(at: place, in: outline).withoutSpaces,
        text: place.snippet(in: outline.text).withoutSpaces,
        dependsOnSurroundings: !namesAType(place, in: outline), isExample: function.role == .quickExample)
    }
    return functions
      + zip(tests.types, facts.tests.typePlaces).enumerated().map { slot, pair in
        let code = pair.1.snippet(in: outline.text).replacingAll(pair.0.name, with: "").withoutSpaces
        return CodeUnit(
          path: path, kind: .type, owner: nil, name: pair.0.name, origin: .testType(slot), code: code, text: code,
          dependsOnSurroundings: false, isExample: false)
      }
  }

  private static func code(at place: StoryPlace, in outline: Outline) -> String {
    let tokens = place.tokens.map { outline.offsets(of: $0..<$0 + 1) }
    let own = tokens.filter { token in place.snippetOffsets.contains { $0.contains(token.lowerBound) } }
    return String(utf8: own.flatMap { outline.bytes[$0] })
  }

  private static func surroundings(of facts: SourceFacts, in outline: Outline) -> String {
    let tests = zip(facts.tests.facts.functions, facts.tests.functionPlaces).filter { $0.0.isTest }
    let inTests = Set(tests.flatMap(\.1.tokens))
    let types = Set(facts.tests.facts.types.map(\.name))
    let kept = outline.all.filter { !inTests.contains($0) && outline.name($0).map(types.contains) != true }
    return fingerprint(kept.lazy.flatMap { outline.bytes[outline.offsets(of: $0..<$0 + 1)] })
  }

  private static func namesAType(_ place: StoryPlace, in outline: Outline) -> Bool {
    place.tokens.contains { index in
      outline.isCapitalized(index) && !outline.name(index, startsWithAnyOf: frameworkPrefixes)
        && place.snippetOffsets.contains { $0.contains(outline.offsets(of: index..<index + 1).lowerBound) }
    }
  }

  private static func skeleton(of facts: SourceFacts, in outline: Outline, lines: LineMap) -> String {
    let names = Set(
      facts.tests.functionPlaces.compactMap { outline.text.tokenIndex(at: lines.offset(at: $0.selection.start)) })
    let types = Set(facts.tests.facts.types.map(\.name))
    let kept = outline.all.filter { index in
      let isGroupLabel = outline.kind(index) == .string && outline.name(index - 2).map(groupWords.contains) == true
      return !names.contains(index) && !isGroupLabel && outline.name(index).map(types.contains) != true
    }
    return fingerprint(kept.lazy.flatMap { outline.bytes[outline.offsets(of: $0..<$0 + 1)] })
  }
}

extension String {
  var withoutSpaces: String { String(utf8: utf8.filter { !$0.isSpaceOrControl }) }
}
