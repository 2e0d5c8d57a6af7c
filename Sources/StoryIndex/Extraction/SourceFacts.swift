import Basics
import SwiftScan
import Threads

/// All that the index keeps of one Swift file. It is a class because it is large and often passed around.
package final class SourceFacts: Sendable {
  /// What linking reads. It holds no positions, so an edit that only moves things leaves it equal.
  package struct Linkable: Equatable, Sendable {
    var stories: [StoryCandidate] = []
    var providers: [ProviderType] = []
    /// For each protocol or alias that refines a provider protocol, what it inherits.
    package internal(set) var refinements: [String: [String]] = [:]
    /// The modifiers declared here that give a view its display name.
    var namingModifiers: [String] = []
    /// For each view that gives display names to what it holds, those names.
    var namingViews: [String: [StoryName]] = [:]
    var reflectedTypes: [ReflectedType] = []
    var prefireMacros: [PrefireMacro] = []
    /// SwiftBook's titles, by the name of the page's type.
    var pageTitles: [String: String] = [:]
    /// `generate` wrote it.
    var isGenerated = false
    /// In a generated file, the types whose `story_` functions it calls.
    var calledStoryTypes: Set<String> = []
  }

  /// All that a file of unit tests has. A class, since it is large too.
  final class TestPart: Sendable {
    static let empty = TestPart()

    let facts: TestFacts
    /// One for each of `facts.functions`.
    let functionPlaces: [StoryPlace]
    /// One for each of `facts.types`.
    let typePlaces: [StoryPlace]
    /// The lexer passes over both sides of a conflict, and all that follows a string or a comment that is never closed.
    /// The owner of any image may be there.
    let hidesCode: Bool

    init(_ reader: TestReader? = nil, hidesCode: Bool = false) {
      facts = reader?.facts ?? TestFacts()
      functionPlaces = reader?.functionPlaces ?? []
      typePlaces = reader?.typePlaces ?? []
      self.hidesCode = hidesCode
    }
  }

  /// Most tests have nothing to do with snapshots. A file of such is only skimmed, until something asks for its tests.
  enum Tests {
    case read(TestPart)
    case skimmed(Skim, Lazy<TestPart>)
  }

  /// Most files have these.
  static let empty = SourceFacts([], tests: .read(.empty))

  package let linkable: Linkable
  /// One for each of `linkable.stories`.
  let storyPlaces: [StoryPlace]
  let silences: [Silence]
  private let testsSoFar: Tests
  /// Whether the bytes hold a word of those features, whose own facts are read only when they are needed.
  package let mentionsStoryboards: Bool
  package let mentionsStyles: Bool
  package let isEmpty: Bool
  /// With the functions of its tests. Of a file that has more than any workspace may, nothing else is kept.
  package let storyCount: Int

  init(
    _ topics: Topics, _ linkable: Linkable = Linkable(), storyPlaces: [StoryPlace] = [], tests: Tests,
    silences: [Silence] = [], omittedStories: Int = 0
  ) {
    self.linkable = linkable
    self.storyPlaces = storyPlaces
    self.silences = silences
    testsSoFar = tests
    mentionsStoryboards = topics.contains(.storyboards)
    mentionsStyles = topics.contains(.styles)
    switch tests {
    case .read(let part):
      storyCount = linkable.stories.count + part.facts.functions.count + omittedStories
      isEmpty =
        linkable == Linkable() && silences.isEmpty && !mentionsStoryboards && !mentionsStyles
        && part.facts == TestFacts() && !part.hidesCode
    case .skimmed(let skim, _):
      storyCount = skim.functions.count
      isEmpty = false
    }
  }

  /// Reads them now if the file was only skimmed.
  var tests: TestPart {
    switch testsSoFar {
    case .read(let part): part
    case .skimmed(_, let part): part.value
    }
  }

  /// Nil for a file that was read at once, as is any that has a word of snapshots.
  var skim: Skim? {
    guard case .skimmed(let skim, _) = testsSoFar else { return nil }
    return skim
  }

  /// Whether it has a story, or a test that seems to record.
  package var mayShowViews: Bool {
    !linkable.stories.isEmpty || tests.facts.functions.contains { !$0.assertions.isEmpty }
  }

  /// Reads those that were only skimmed, on all cores.
  static func readTests(of sources: some Sequence<SourceFacts>) {
    let parts = sources.compactMap { source -> Lazy<TestPart>? in
      guard case .skimmed(_, let part) = source.testsSoFar else { return nil }
      return part
    }
    Lazy.computeAll(parts)
  }
}
