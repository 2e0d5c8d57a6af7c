import Basics
import Incremental

/// The names that Prefire gives to the images of a workspace's stories.
final class PrefireNames {
  struct Rules: Hashable {
    let isEnabledByDefault: Bool
    /// Older versions search line by line, and so keep other macros than the compiler sees.
    let searchesLines: Bool
  }

  final class Entry: Located {
    /// Nil for a macro in a comment, which has an image but is no story.
    let story: Story?
    let path: WorkspacePath
    let name: String
    /// What earlier versions called an unnamed view of this provider.
    fileprivate(set) var olderName: String?
    /// The library's counter.
    fileprivate(set) var counter = 1
    /// The test's name in Prefire 2.
    let legacyTest: String
    /// What Prefire 2 put after the dot. Nil for a macro.
    fileprivate(set) var legacyIdentifier: String?
    fileprivate(set) var isCertain = true
    /// The name is one of several that a helper view gives to the story's parts.
    fileprivate(set) var isInnerName = false

    fileprivate init(story: Story?, path: WorkspacePath, name: String, legacyTest: String) {
      self.story = story
      self.path = path
      self.name = name
      self.legacyTest = legacyTest
    }

    func isEquivalent(to new: Entry) -> Bool {
      story === new.story && (name, olderName, legacyTest) == (new.name, new.olderName, new.legacyTest)
        && (counter, legacyIdentifier) == (new.counter, new.legacyIdentifier)
        && (isCertain, isInnerName) == (new.isCertain, new.isInnerName)
    }

    var isMacro: Bool { legacyIdentifier == nil }

    var takesArguments: Bool { story?.candidate.macro?.hasArguments == true }
  }

  /// A story whose names only run time knows.
  final class Unpredictable: Located {
    let story: Story
    /// The test that takes it, whose name its unnamed views get. A macro has none.
    let test: String?

    fileprivate init(story: Story, test: String?) {
      self.story = story
      self.test = test
    }

    var path: WorkspacePath { story.path }
  }

  /// A longer name would not fit in a file's.
  private static let mostDashes = 128

  let rules: Rules
  let entries: Table<Entry>
  let unpredictable: Table<Unpredictable>
  private let byName: Lookup<String, Entry>
  private let byOlderName: Lookup<String, Entry>
  private let byLegacyTest: Lookup<String, Entry>

  init(_ sources: Table<SourceFile>, _ stories: StoryList, rules: Rules) {
    self.rules = rules
    let files = sources.compactMap { FileNames(of: $0, stories, rules: rules) }
    entries = files.flatMap { $0.entries }
    unpredictable = files.flatMap { $0.unpredictable }
    byName = entries.lookup { [$0.name.diskKey] }
    byOlderName = entries.lookup { entry in entry.olderName.map { [$0.diskKey] } ?? [] }
    byLegacyTest = entries.lookup { [$0.legacyTest.diskKey] }
  }

  /// Each costs nothing until it is read.
  static func forAllRules(_ sources: Table<SourceFile>, _ stories: StoryList) -> [Rules: PrefireNames] {
    let rules = [true, false].flatMap { isEnabled in
      [true, false].map { Rules(isEnabledByDefault: isEnabled, searchesLines: $0) }
    }
    return Dictionary(uniqueKeysWithValues: rules.map { ($0, PrefireNames(sources, stories, rules: $0)) })
  }

  /// The entries of the longest name that `text` starts with, up to a `-`, and the text after it.
  func longestStart(of text: String) -> (values: [Entry], rest: String)? {
    text.longestStart(withAtMost: Self.mostDashes) { byName[$0.diskKey] }
      ?? text.longestStart(withAtMost: Self.mostDashes) { byOlderName[$0.diskKey] }
  }

  func entries(ofLegacyTest name: String) -> [Entry] { byLegacyTest[name.diskKey] }
}

/// The names for one file's macros, and then for its providers' views.
private final class FileNames: Located {
  typealias Entry = PrefireNames.Entry
  typealias Unpredictable = PrefireNames.Unpredictable

  let path: WorkspacePath
  private(set) var entries: [Entry] = []
  private(set) var unpredictable: [Unpredictable] = []

  init?(of file: SourceFile, _ list: StoryList, rules: PrefireNames.Rules) {
    guard !file.linkable.stories.isEmpty || !file.linkable.prefireMacros.isEmpty else { return nil }
    path = file.path
    let stories = list.stories(in: path)
    addMacros(of: file, stories: stories.filter { $0.kind == .preview }, rules: rules)
    for provider in stories.compactMap(\.provider).uniqued() {
      guard list.providers.conformances(of: provider).contains("PrefireProvider") else { continue }
      add(provider, stories: list.stories(of: provider))
    }
  }

  private func addMacros(of file: SourceFile, stories: [Story], rules: PrefireNames.Rules) {
    let bySlot = Dictionary(stories.map { ($0.origin, $0) }) { first, _ in first }
    let macros = rules.searchesLines ? file.linkable.prefireMacros : stories.compactMap(Self.macro)
    let kept = macros.filter { rules.isEnabledByDefault ? !$0.isIgnored : $0.isEnabled }
    for (index, macro) in kept.enumerated() {
      let story = macro.story.flatMap { bySlot[.declared($0)] }
      if let story, story.isDynamic { unpredictable.append(Unpredictable(story: story, test: nil)) }
      let hasArguments = story?.candidate.macro?.hasArguments == true
      // The first quoted text on the line may be one of the arguments.
      let title = hasArguments ? story?.candidate.name.text : macro.name
      let name = title ?? "\(path.stem)_\(index)"
      let entry = Entry(
        story: story, path: path, name: Sanitizer.snapshotTesting(name),
        legacyTest: "test_\(Sanitizer.identifier(name))_Preview")
      entry.isCertain = story?.isDynamic != true
      entries.append(entry)
    }
  }

  /// A macro as the compiler sees it.
  private static func macro(_ story: Story) -> PrefireMacro? {
    guard case .declared(let slot) = story.origin, let macro = story.candidate.macro else { return nil }
    return PrefireMacro(
      story: slot, name: story.candidate.name.text, isIgnored: macro.isIgnored, isEnabled: macro.isEnabled)
  }

  /// Its stories in other files only advance the counters.
  private func add(_ provider: Provider, stories: [Story]) {
    let test = "test_" + provider.name.lastName.firstLowercased.replacingAll("_Previews", with: "")
    let olderTest = "test_" + provider.shortName.firstLowercased
    var counters: [String: Int] = [:]
    var numbersAreKnown = true
    for story in stories {
      let view = story.candidate.view
      let innerNames = view?.innerNames ?? []
      let isOpaque = view?.isOpaque == true && innerNames.isEmpty
      let isConditional = view?.isConditional == true
      let isHere = story.path == path
      if isHere, story.isDynamic || isOpaque { unpredictable.append(Unpredictable(story: story, test: test)) }
      numbersAreKnown = numbersAreKnown && !story.candidate.isRepeated && !isConditional && !isOpaque
      guard !story.isDynamic else { continue }
      for title in innerNames.isEmpty ? [story.candidate.name.literal] : innerNames.map(Optional.some) {
        // The counter goes by the name before it is sanitised, and each `#if` branch starts its own.
        let counted = (title ?? test) + (isConditional ? "" : story.conditions.joined())
        let counter = counters[counted, default: 0] + 1
        counters[counted] = counter
        guard isHere else { continue }
        let name = title.map(Sanitizer.snapshotTesting)
        let entry = Entry(story: story, path: path, name: name ?? test, legacyTest: olderTest)
        entry.olderName = name == nil && olderTest != test ? olderTest : nil
        entry.counter = counter
        entry.legacyIdentifier = name ?? String(counter)
        entry.isCertain = name == nil ? numbersAreKnown : !isConditional
        entry.isInnerName = !innerNames.isEmpty
        entries.append(entry)
      }
    }
  }
}
