import Basics

/// The names that Prefire gives to the images of a workspace's stories.
struct PrefireNames {
  struct Entry {
    /// Nil for a macro in a comment, which has an image but is no story.
    let story: Int?
    let path: String
    let name: String
    /// The library's counter, or nil if only run time knows it.
    let counter: Int?
    /// The test's name in Prefire 2, and what it put after the dot.
    let legacy: (test: String, identifier: String?)
    var isCertain = true
  }

  private(set) var entries: [Entry] = []
  /// Stories whose names only run time knows, by the test that takes them.
  private(set) var unpredictable: [(story: Int, test: String)] = []

  /// Older versions search line by line, and so keep other macros than the compiler sees.
  init(_ linker: SnapshotLinker, isEnabledByDefault: Bool, searchesLines: Bool) {
    for (path, file) in linker.facts.sources.sorted(by: { $0.key.precedes($1.key) }) {
      let own = linker.list.byPath[path].map(Array.init)?.filter { linker.stories[$0].kind == .preview } ?? []
      let bySlot = Dictionary(own.map { (linker.stories[$0].slot, $0) }) { first, _ in first }
      let compiled = own.map { linker.stories[$0] }.map {
        PrefireMacro(
          story: $0.slot, name: $0.candidate.name.text, isIgnored: $0.candidate.macro?.isIgnored == true,
          isEnabled: $0.candidate.macro?.isEnabled == true)
      }
      let kept = (searchesLines ? file.linkable.prefireMacros : compiled).filter {
        isEnabledByDefault ? !$0.isIgnored : $0.isEnabled
      }
      for (index, macro) in kept.enumerated() {
        let story = macro.story.flatMap { bySlot[$0] }
        let isDynamic = story.map { linker.stories[$0].isDynamic } ?? false
        if let story, isDynamic { unpredictable.append((story, "")) }
        let name = macro.name ?? "\(path.stem)_\(index)"
        let legacy = ("test_\(Sanitizer.identifier(name))_Preview", nil as String?)
        entries.append(
          Entry(
            story: story, path: path, name: Sanitizer.snapshotTesting(name), counter: 1, legacy: legacy,
            isCertain: !isDynamic))
      }
    }
    for provider in linker.list.providers where provider.conformances.contains("PrefireProvider") {
      add(provider, linker.stories)
    }
  }

  private mutating func add(_ provider: Provider, _ stories: [Story]) {
    let test = "test_" + provider.shortName.firstLowercased
    var counters: [String: Int] = [:]
    var isCertain = true
    for index in provider.stories {
      let story = stories[index].candidate
      if story.isDynamic || story.view?.isOpaque == true { unpredictable.append((index, test)) }
      isCertain = isCertain && !story.isRepeated && story.view?.isConditional != true && story.view?.isOpaque != true
      guard !story.isDynamic else { continue }
      let name = story.name.literal.map(Sanitizer.snapshotTesting)
      // The counter goes by the name before it is sanitised, and each `#if` branch starts its own.
      let counted = (story.name.literal ?? test) + (story.view?.isConditional == true ? "" : story.conditions.joined())
      counters[counted, default: 0] += 1
      entries.append(
        Entry(
          story: index, path: stories[index].path, name: name ?? test, counter: counters[counted],
          legacy: (test, name ?? counters[counted].map(String.init)),
          isCertain: name == nil ? isCertain : story.view?.isConditional != true))
    }
  }
}
