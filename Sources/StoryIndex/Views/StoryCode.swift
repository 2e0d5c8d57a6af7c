import Basics
import Incremental
import SourceModel
import SwiftScan

/// The types that some code names.
struct Mentions: Equatable, Sendable {
  /// Those that it calls, subclasses or passes on as `Tag.self`.
  var constructed: [TypeName] = []
  /// Those that it names in any other way, as in `Tag.sample` or `as! Tag`.
  var named: [TypeName] = []
  var shorthands: [String] = []
  /// The functions that it calls.
  var calls: [String] = []

  mutating func add(_ other: Mentions) {
    constructed += other.constructed
    named += other.named
    shorthands += other.shorthands
    calls += other.calls
  }

  var withoutRepeats: Mentions {
    Mentions(
      constructed: constructed.uniqued(), named: named.uniqued(), shorthands: shorthands.uniqued(),
      calls: calls.uniqued())
  }
}

/// What the stories and tests of one file construct.
package struct StoryCode: Equatable, Sendable {
  /// For each story: what its own code names, and the helpers of the file that it uses.
  private(set) var own: [Story.Origin: Mentions] = [:]
  /// What the file names before each test: in `setUp`, in properties, and in the helpers that those use.
  private(set) var shared = Mentions()

  package init(_ outline: Outline, facts: SourceFacts) {
    var reader = MentionReader(outline, hasTests: facts.tests.facts.functions.contains(where: \.isTest))
    for (slot, place) in facts.storyPlaces.enumerated() { own[.declared(slot)] = reader.mentions(in: place.tokens) }
    var testRanges: [Range<Int>] = []
    for (slot, place) in facts.tests.functionPlaces.enumerated() {
      own[.testFunction(slot)] = reader.mentions(in: place.tokens)
      if facts.tests.facts.functions[slot].isTest { testRanges.append(place.tokens) }
    }
    guard !testRanges.isEmpty else { return }
    for (slot, place) in facts.tests.typePlaces.enumerated() {
      own[.testType(slot)] = reader.mentions(in: place.tokens)
    }
    // A helper counts only for the tests that call it.
    let helpers = outline.declarations.filter { $0.keyword == .func && !Self.runsBeforeTests(outline.name(of: $0)) }
    let skipped = (testRanges + helpers.map(\.range)).sorted { $0.lowerBound < $1.lowerBound }
    var start = 0
    for range in skipped + [outline.all.upperBound..<outline.all.upperBound] {
      shared.add(reader.mentions(in: span(start, range.lowerBound)))
      start = max(start, range.upperBound)
    }
    shared = shared.withoutRepeats
  }

  private static func runsBeforeTests(_ function: String) -> Bool {
    function.hasPrefix("setUp") || function == "spec" || function == "invokeTest"
  }

  static func table(of files: Table<IndexedFile>, _ index: StoryIndex, _ tables: FileTables) -> Table<
    FileFacts<StoryCode>
  > {
    let source = { [facts = index.facts] (path: WorkspacePath) in facts.sources[path] }
    return tables.facts(of: files, given: source) { source, file in
      guard let source, let outline = file.outline else { return nil }
      return StoryCode(outline, facts: source)
    }
  }
}

/// Follows code into the functions, properties and wrapper views of its own file.
private struct MentionReader {
  struct Reading {
    var mentions = Mentions()
    /// The helpers that the code uses, as indexes into the outline's declarations.
    var helpers: [Int] = []
  }

  /// Words in the name of a view that exists only to hold the one of interest.
  private static let wrapperWords = ["Preview", "Demo", "Wrapper", "Example", "Sample", "Test", "Mock", "Harness"]
  private static let mostHelpers = 32

  private let outline: Outline
  private var helpersByName: [String: [Int]] = [:]
  private var readings: [Int: Reading] = [:]

  init(_ outline: Outline, hasTests: Bool) {
    self.outline = outline
    let isTestFile = outline.importsTestFramework || hasTests
    for (index, declaration) in outline.declarations.enumerated() where declaration.keyword != .extension {
      let name = outline.name(of: declaration)
      let owner = declaration.isType ? declaration : outline.parent(of: declaration)
      // The members of a real view are its own parts, which a story does not construct itself.
      let isScaffolding = isTestFile || owner.map { Self.isWrapper(outline.name(of: $0), $0, outline) } ?? true
      if isScaffolding, name != "previews", name != "body" { helpersByName[name, default: []].append(index) }
    }
  }

  private static func isWrapper(_ name: String, _ type: Declaration, _ outline: Outline) -> Bool {
    name.hasSuffix("Stories") || outline.inheritedNames(of: type).contains { $0.hasSuffix("Provider") }
      || wrapperWords.contains(where: name.includes)
        && (outline.has("private", type) || outline.has("fileprivate", type) || type.parent != nil
          || name.includes("Previews"))
  }

  mutating func mentions(in code: Range<Int>) -> Mentions {
    let reading = read(code)
    var mentions = reading.mentions
    var followed = reading.helpers.uniqued()
    var next = 0
    while next < min(followed.count, Self.mostHelpers) {
      let helper = followed[next]
      next += 1
      // A provider's name in one of its own stories does not bring in the others.
      guard !outline.declarations[helper].range.contains(code.lowerBound) else { continue }
      let inner = readings[helper] ?? read(outline.declarations[helper].range)
      readings[helper] = inner
      mentions.add(inner.mentions)
      followed += inner.helpers.uniqued().prefix(Self.mostHelpers).filter { !followed.contains($0) }
    }
    return mentions.withoutRepeats
  }

  func read(_ code: Range<Int>) -> Reading {
    var reading = Reading()
    for index in code.clamped(to: outline.all) where outline.kind(index) == .name {
      let isLabel = outline.kind(index + 1) == .colon && outline.kind(index - 1) != .operator
      guard !isLabel, !outline.keyword(index - 1).introducesDeclaration else { continue }
      if let type = outline.typeName(endingAt: index) {
        // In `Cart.Row()` only the last name is what the code makes.
        guard outline.kind(index + 1) != .dot || !outline.isCapitalized(index + 2) else { continue }
        let isSubclassed = outline.kind(index - 1) == .colon && outline.keyword(index - 3) == .class
        let isPassedOn = outline.kind(index + 1) == .dot && outline.spells(index + 2, "self")
        guard outline.isConstructed(index) || isSubclassed || isPassedOn else {
          reading.mentions.named.append(type)
          continue
        }
        reading.mentions.constructed.append(type)
      } else if let shorthand = outline.shorthand(at: index) {
        reading.mentions.shorthands.append(shorthand)
      }
      if outline.kind(index + 1) == .leftParen, !outline.isCapitalized(index) {
        reading.mentions.calls.append(outline.word(index))
      }
      reading.helpers += helpersByName[outline.word(index), default: []].prefix(Self.mostHelpers)
    }
    reading.mentions = reading.mentions.withoutRepeats
    return reading
  }
}
