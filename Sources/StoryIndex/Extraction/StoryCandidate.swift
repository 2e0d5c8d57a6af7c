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
  /// The `#if` conditions around it.
  var conditions: [String] = []
  // What only a function, a provider's view or a `#Preview` has.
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

  var isComputed: Bool {
    guard case .computed = self else { return false }
    return true
  }

  var literal: String? {
    guard case .literal(let text) = self else { return nil }
    return text
  }

  /// As much of the name's start as is known.
  var prefix: String {
    switch self {
    case .none: ""
    case .literal(let text): text
    case .computed(_, let prefix): prefix
    }
  }

  /// What to show: the name, or else the code that computes it.
  var text: String? {
    switch self {
    case .none: nil
    case .literal(let text): text
    case .computed(let source, _): source
    }
  }
}
