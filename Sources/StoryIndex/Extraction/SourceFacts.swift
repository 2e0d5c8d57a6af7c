import Basics
import SwiftScan

/// All that the index keeps of one Swift file. It is a class because it is large and often passed around.
package final class SourceFacts: Sendable {
  /// What linking reads. It holds no positions, so an edit that only moves things leaves it equal.
  package struct Linkable: Equatable, Sendable {
    var stories: [StoryCandidate] = []
    var providers: [ProviderType] = []
    /// For each protocol or alias that refines a provider protocol, what it inherits.
    package internal(set) var refinements: [String: [String]] = [:]
    var namingModifiers: [String] = []
    /// For each view that gives display names to what it holds, those names.
    var namingViews: [String: [StoryName]] = [:]
    var reflectedTypes: [ReflectedType] = []
    var prefireMacros: [PrefireMacro] = []
    /// SwiftBook's titles, by the name of the page's type.
    var pageTitles: [String: String] = [:]
    var tests = TestFacts()
    var isGenerated = false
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

  init(_ topics: Topics, _ linkable: Linkable = Linkable(), places: Places = Places(), silences: [Silence] = []) {
    (self.linkable, self.places, self.silences) = (linkable, places, silences)
    (mentionsStoryboards, mentionsStyles) = (topics.contains(.storyboards), topics.contains(.styles))
    isEmpty = linkable == Linkable() && silences.isEmpty && !mentionsStoryboards && !mentionsStyles
  }
}

/// A Swift file that has facts.
struct SourceFile {
  let path: String
  let facts: SourceFacts
}

package enum StoryKind: String, CaseIterable, Sendable {
  case function, preview, provider, manual, scenario, book, storybook, swiftbook, configuration, test
}

/// A story as one file shows it. Other files decide whether some of these count.
struct StoryCandidate: Equatable, Sendable {
  let kind: StoryKind
  /// Nil stands for the file's name.
  var component: String?
  var name = StoryName.none
  /// The enclosing type with the types around it, such as `Shop.TagStories`.
  var owner: String?
  /// It stands for any number of stories, as a `ForEach` does.
  var isRepeated = false
  var hasComputedComponent = false
  var conditions: [String] = []
  var function: StoryFunction?
  var view: ProviderView?
  var macro: PreviewMacro?
  /// The provider's properties through which a test can reach this story.
  var members: [String] = []

  var isDynamic: Bool { isRepeated || name.isComputed || hasComputedComponent }
}

enum StoryName: Equatable, Sendable {
  case none
  case literal(String)
  /// `prefix` is the text that every value starts with.
  case computed(source: String, prefix: String)

  var isComputed: Bool { if case .computed = self { true } else { false } }

  var literal: String? { if case .literal(let text) = self { text } else { nil } }

  var prefix: String { if case .computed(_, let prefix) = self { prefix } else { literal ?? "" } }

  var text: String? { if case .computed(let source, _) = self { source } else { literal } }
}

/// Where a story is. The snippet stays in the file until someone asks for it.
package struct StoryPlace: Sendable {
  package let range: TextRange
  package let selection: TextRange
  let tokens: Range<Int>
  /// The token that its doc comment precedes.
  let documentedToken: Int
  let snippetOffsets: [Range<Int>]
  /// For a story with no name, what it constructs.
  package var subject: String?

  package func snippet(in text: TokenizedText) -> String {
    snippetOffsets.map { text.bytes.snippet($0.clamped(to: text.bytes.indices)) }.joined(separator: "\n")
  }

  package func documentation(in text: TokenizedText) -> String? {
    documentedToken < text.tokens.count ? text.documentation(before: documentedToken) : nil
  }
}

/// What a dialect finds: a candidate and its tokens.
struct FoundStory {
  var candidate: StoryCandidate
  var tokens: Range<Int>
  var selection: Int
  var snippetOffsets: [Range<Int>]
  /// The token that the doc comment precedes, if not the first.
  var documented: Int?
}
