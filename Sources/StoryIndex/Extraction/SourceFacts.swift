import Basics
import Incremental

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
    var tests = TestFacts()
    /// The lexer passes over both sides of a conflict, and all that follows a string or a comment that is never closed.
    /// The owner of any image may be there.
    var hidesCode = false
    /// `generate` wrote it.
    var isGenerated = false
    /// In a generated file, the types whose `story_` functions it calls.
    var calledStoryTypes: Set<String> = []
  }

  /// Where the things of `Linkable` are, in the same order.
  struct Places {
    var stories: [StoryPlace] = []
    var testFunctions: [StoryPlace] = []
    var testTypes: [StoryPlace] = []
  }

  package let linkable: Linkable
  let places: Places
  let silences: [Silence]
  /// Whether the bytes hold a word of those features, whose own facts are read only when they are needed.
  package let mentionsStoryboards: Bool
  package let mentionsStyles: Bool
  package let isEmpty: Bool
  /// With the functions of its tests. Of a file that has more than any workspace may, nothing else is kept.
  package let storyCount: Int

  init(
    _ topics: Topics, _ linkable: Linkable = Linkable(), places: Places = Places(), silences: [Silence] = [],
    omittedStories: Int = 0
  ) {
    storyCount = linkable.stories.count + linkable.tests.functions.count + omittedStories
    var linkable = linkable
    if topics.contains(.mergeConflict) { linkable.hidesCode = true }
    self.linkable = linkable
    self.places = places
    self.silences = silences
    mentionsStoryboards = topics.contains(.storyboards)
    mentionsStyles = topics.contains(.styles)
    isEmpty = linkable == Linkable() && silences.isEmpty && !mentionsStoryboards && !mentionsStyles
  }
}

/// A Swift file as linking sees it. It stays the same object while edits only move things.
final class SourceFile: Located {
  let path: WorkspacePath
  private let facts: SourceFacts

  init(_ facts: SourceFacts, at path: WorkspacePath) {
    self.path = path
    self.facts = facts
  }

  var linkable: SourceFacts.Linkable { facts.linkable }
}
