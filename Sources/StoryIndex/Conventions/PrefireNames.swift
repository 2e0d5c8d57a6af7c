import Basics

/// The names that Prefire gives to the images of a workspace's stories.
final class PrefireNames {
  struct Rules: Hashable {
    let isEnabledByDefault: Bool
    /// Older versions search line by line, and so keep other macros than the compiler sees.
    let searchesLines: Bool
  }

  struct Entry {
    /// Nil for a macro in a comment, which has an image but is no story.
    let story: Story?
    let path: WorkspacePath
    let name: String
    /// What earlier versions called an unnamed view of this provider.
    var olderName: String?
    /// The library's counter.
    var counter = 1
    /// The test's name in Prefire 2.
    let legacyTest: String
    /// What Prefire 2 put after the dot. Nil for a macro.
    var legacyIdentifier: String?
    var isCertain = true
    /// The name is one of several that a helper view gives to the story's parts.
    var isInnerName = false

    var isMacro: Bool { legacyIdentifier == nil }

    var takesArguments: Bool { story?.candidate.macro?.hasArguments == true }
  }

  /// A story whose names only run time knows.
  struct Unpredictable {
    let story: Story
    /// The test that takes it, whose name its unnamed views get. A macro has none.
    let test: String?
  }

  let rules: Rules
  /// Both in the order of their paths.
  private(set) var entries: [Entry] = []
  private(set) var unpredictable: [Unpredictable] = []

  private(set) lazy var byName = NameTable(entries, name: \.name)
  private(set) lazy var byOlderName = NameTable(entries.filter { $0.olderName != nil }) { $0.olderName ?? "" }
  private(set) lazy var byLegacyTest = NameTable(entries, name: \.legacyTest)

  init(_ lookups: Lookups, rules: Rules) {
    self.rules = rules
    for file in lookups.sources {
      addMacros(of: file, stories: lookups.stories.stories(in: file.path).filter { $0.kind == .preview })
    }
    for provider in lookups.stories.providers where provider.conformances.contains("PrefireProvider") { add(provider) }
    entries = entries.sorted(byPath: { $0.path })
    unpredictable = unpredictable.sorted(byPath: { $0.story.path })
  }

  private func addMacros(of file: SourceFile, stories: [Story]) {
    let bySlot = Dictionary(stories.map { ($0.origin, $0) }) { first, _ in first }
    let macros = rules.searchesLines ? file.facts.linkable.prefireMacros : stories.compactMap(Self.macro)
    let kept = macros.filter { rules.isEnabledByDefault ? !$0.isIgnored : $0.isEnabled }
    for (index, macro) in kept.enumerated() {
      let story = macro.story.flatMap { bySlot[.declared($0)] }
      if let story, story.isDynamic { unpredictable.append(Unpredictable(story: story, test: nil)) }
      let hasArguments = story?.candidate.macro?.hasArguments == true
      // The first quoted text on the line may be one of the arguments.
      let title = hasArguments ? story?.candidate.name.text : macro.name
      let name = title ?? "\(file.path.stem)_\(index)"
      entries.append(
        Entry(
          story: story, path: file.path, name: Sanitizer.snapshotTesting(name),
          legacyTest: "test_\(Sanitizer.identifier(name))_Preview", isCertain: story?.isDynamic != true))
    }
  }

  /// A macro as the compiler sees it.
  private static func macro(_ story: Story) -> PrefireMacro? {
    guard case .declared(let slot) = story.origin, let macro = story.candidate.macro else { return nil }
    return PrefireMacro(
      story: slot, name: story.candidate.name.text, isIgnored: macro.isIgnored, isEnabled: macro.isEnabled)
  }

  private func add(_ provider: Provider) {
    let test = "test_" + provider.name.lastName.firstLowercased.replacingAll("_Previews", with: "")
    let olderTest = "test_" + provider.shortName.firstLowercased
    var counters: [String: Int] = [:]
    var numbersAreKnown = true
    for story in provider.stories {
      let view = story.candidate.view
      let innerNames = view?.innerNames ?? []
      let isOpaque = view?.isOpaque == true && innerNames.isEmpty
      let isConditional = view?.isConditional == true
      if story.isDynamic || isOpaque { unpredictable.append(Unpredictable(story: story, test: test)) }
      numbersAreKnown = numbersAreKnown && !story.candidate.isRepeated && !isConditional && !isOpaque
      guard !story.isDynamic else { continue }
      for title in innerNames.isEmpty ? [story.candidate.name.literal] : innerNames.map(Optional.some) {
        // The counter goes by the name before it is sanitised, and each `#if` branch starts its own.
        let counted = (title ?? test) + (isConditional ? "" : story.conditions.joined())
        let counter = counters[counted, default: 0] + 1
        counters[counted] = counter
        let name = title.map(Sanitizer.snapshotTesting)
        entries.append(
          Entry(
            story: story, path: story.path, name: name ?? test,
            olderName: name == nil && olderTest != test ? olderTest : nil,
            counter: counter, legacyTest: olderTest, legacyIdentifier: name ?? String(counter),
            isCertain: name == nil ? numbersAreKnown : !isConditional, isInnerName: !innerNames.isEmpty))
      }
    }
  }
}
