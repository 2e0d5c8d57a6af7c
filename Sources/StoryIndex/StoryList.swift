import Basics

/// The candidates that count as stories, each with its component, name and id, by path and then position.
/// Tests are not among them: which of those are stories is known only after linking.
struct StoryList {
  private(set) var all: [Story] = []
  /// In the order of their paths.
  private(set) var providers: [Provider] = []
  /// By each provider's last name, and by its full name if it is nested.
  private var providersByName: [String: [Provider]] = [:]

  init(_ files: [SourceFile], _ facts: WorkspaceFacts) {
    addProviders(of: files)
    let context = Context(files, facts)
    for file in files where !file.facts.linkable.stories.isEmpty { addStories(of: file, context) }
  }

  subscript(id: StoryID) -> Story { all[id.index] }

  func stories(in path: WorkspacePath) -> ArraySlice<Story> { all.inside(path, pathOf: \.path) }

  /// The provider that a name means at `path`: of several modules' namesakes, the closest.
  func provider(named name: String, near path: WorkspacePath) -> Provider? {
    if let namesakes = providersByName[name] { return namesakes.nearest(to: path, pathOf: \.path).first }
    guard name.includes(".") else { return nil }
    // The name may start with a module, or leave out a type further out.
    let namesakes = providersByName[name.lastName, default: []].filter {
      !$0.name.includes(".") || $0.name.hasSuffix("." + name)
    }
    return namesakes.nearest(to: path, pathOf: \.path).first
  }

  /// What other files say of a file's candidates.
  private struct Context {
    let idPrefix: String
    let namingModifiers: Set<String>
    let namingViews: [String: [StoryName]]
    let pageTitles: [String: String]
    let componentsByFile: [WorkspacePath: [Settings.Component]]
    /// The functions and types whose stories a provider may only show again.
    var replayable: Set<String> = []
    /// The providers whose `previews` is in another file than their declaration.
    var extended: Set<String> = []

    init(_ files: [SourceFile], _ facts: WorkspaceFacts) {
      let linkables = files.map(\.facts.linkable)
      idPrefix = facts.idPrefix
      namingModifiers = Set(linkables.flatMap(\.namingModifiers))
      namingViews = Dictionary(linkables.flatMap(\.namingViews)) { first, _ in first }
      pageTitles = Dictionary(linkables.flatMap(\.pageTitles)) { first, _ in first }
      componentsByFile = Dictionary(grouping: facts.settings.components) { $0.storiesFile ?? .root }
      for file in linkables {
        let declared = Set(file.providers.map(\.name))
        for story in file.stories {
          if story.kind == .function || story.kind == .manual {
            replayable.formUnion([story.owner?.lastName, story.function?.name].compactMap { $0 })
          } else if story.view != nil, let owner = story.owner, !declared.contains(owner) {
            extended.insert(owner)
          }
        }
      }
    }
  }

  private mutating func addStories(of file: SourceFile, _ context: Context) {
    let path = file.path
    let candidates = file.facts.linkable.stories
    var namer = StoryNamer(idPrefix: context.idPrefix + path.text)
    let hasOneStoriesType = Set(candidates.filter { $0.kind == .function }.map(\.owner)).count == 1
    for (slot, var candidate) in candidates.enumerated() {
      var provider: Provider?
      if candidate.kind == .provider || candidate.kind == .configuration {
        provider = self.provider(of: candidate, in: path, context)
        guard provider != nil else { continue }
        candidate.view?.applyNames(modifiers: context.namingModifiers, views: context.namingViews)
      }
      var component = candidate.component ?? (candidate.kind == .preview ? path.stem : path.stem.dropping("Stories"))
      if candidate.kind == .swiftbook, let title = context.pageTitles[component] { component = title }
      if candidate.kind == .function, hasOneStoriesType, let chosen = context.componentsByFile[path]?.only {
        component = chosen.name
      }
      let name = namer.name(of: candidate, in: component)
      let story = Story(
        id: namer.id(for: component + "/" + name), number: StoryID(index: all.count), path: path, component: component,
        name: name, origin: .declared(slot), candidate: candidate)
      provider?.stories.append(story)
      all.append(story)
    }
  }

  /// Nil where the candidate is no story: its type is no provider, or its views are listed elsewhere.
  private func provider(of candidate: StoryCandidate, in path: WorkspacePath, _ context: Context) -> Provider? {
    guard let owner = candidate.owner, let provider = provider(named: owner, near: path) else { return nil }
    guard let view = candidate.view else { return provider }
    if view.replays.contains(where: context.replayable.contains) { return nil }
    if view.isInherited, context.extended.contains(owner) || provider.path != path { return nil }
    return provider
  }

  /// A conformance that an extension adds in another file goes to the type's declaration.
  private mutating func addProviders(of files: [SourceFile]) {
    let refinements = Dictionary(files.flatMap(\.facts.linkable.refinements), uniquingKeysWith: +)
    let parts = files.flatMap { file in file.facts.linkable.providers.map { (path: file.path, type: $0) } }
    for (path, type) in parts.filter({ !$0.type.isExtension }) + parts.filter(\.type.isExtension) {
      let conformances = reachable(from: Set(type.conformances), through: refinements)
      if type.isExtension, let declared = provider(named: type.name, near: path) {
        declared.conformances.formUnion(conformances)
        continue
      }
      let provider = Provider(name: type.name, path: path, conformances: conformances)
      providers.append(provider)
      for name in [type.name, type.name.lastName].uniqued() {
        let place = providersByName[name, default: []].partitionPoint { path < $0.path }
        providersByName[name, default: []].insert(provider, at: place)
      }
    }
    providers = providers.sorted(byPath: { $0.path })
  }
}

extension ProviderView {
  /// Notes that a helper in some file gives this view a name.
  fileprivate mutating func applyNames(modifiers namingModifiers: Set<String>, views: [String: [StoryName]]) {
    if modifiers.contains(where: namingModifiers.contains) { isOpaque = true }
    guard let names = rootType.flatMap({ views[$0] }) else { return }
    isOpaque = true
    let literals = names.compactMap(\.literal)
    if literals.count == names.count { innerNames = literals }
  }
}

/// Names the stories of one file. Neither names nor ids hold a line number.
struct StoryNamer {
  private let idPrefix: String
  private var unnamedCounts: [String: Int] = [:]
  private var uses: [String: Int] = [:]
  private var taken: Set<String>

  init(idPrefix: String, taken: Set<String> = []) {
    self.idPrefix = idPrefix
    self.taken = taken
  }

  mutating func name(of candidate: StoryCandidate, in component: String) -> String {
    if let text = candidate.name.text { return text }
    let count = unnamedCounts[component, default: 0] + 1
    unnamedCounts[component] = count
    return count == 1 ? "Preview" : "Preview \(count)"
  }

  /// A repeated title gets `~2` and so on, passing over any id that a story's own name has made.
  mutating func id(for title: String) -> String {
    while true {
      let use = uses[title, default: 0] + 1
      uses[title] = use
      let id = idPrefix + "#" + title + (use > 1 ? "~\(use)" : "")
      if taken.insert(id).inserted { return id }
    }
  }
}
