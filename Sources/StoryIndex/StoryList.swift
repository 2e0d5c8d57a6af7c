import Basics
import Incremental

/// The candidates that count as stories, each with its component, name and id, by path and then position.
/// Tests are not among them: which of those are stories is known only after linking.
struct StoryList {
  let table: Table<Story>
  let providers: ProviderList
  private let byProvider: Lookup<Provider, Story>

  init(_ sources: Table<SourceFile>, _ environment: Environment) {
    providers = ProviderList(sources)
    let maker = StoryMaker(sources, providers, environment)
    table = sources.flatMap { maker.stories(of: $0).map(KeptStory.init) }.flatMap { [$0.story] }
    byProvider = table.lookup { story in story.provider.map { [$0] } ?? [] }
  }

  func stories(in path: WorkspacePath) -> ArraySlice<Story> { table[path] }

  /// In source order.
  func stories(of provider: Provider) -> [Story] { byProvider[provider] }
}

/// Keeps a story the same object while its neighbours are edited. `Story` cannot do that itself: each table would keep
/// an object of its own.
private final class KeptStory: Located {
  let story: Story

  init(_ story: Story) { self.story = story }

  var path: WorkspacePath { story.path }

  func isEquivalent(to new: KeptStory) -> Bool {
    let old = story
    let new = new.story
    return (old.id, old.component, old.name, old.origin) == (new.id, new.component, new.name, new.origin)
      && old.positionInComponent == new.positionInComponent && old.provider === new.provider
      && old.candidate == new.candidate
  }
}

/// Makes stories of a file's candidates, by what other files say of them.
private struct StoryMaker {
  private let providers: ProviderList
  private let idPrefix: String
  private let componentsByFile: [WorkspacePath: [Settings.Component]]
  private let namingModifiers: Lookup<String, SourceFile>
  private let namingViews: Lookup<String, SourceFile>
  private let pageTitles: Lookup<String, SourceFile>
  /// The functions and types whose stories a provider may only show again.
  private let replayable: Lookup<String, SourceFile>
  /// The providers whose `previews` is in another file than their declaration.
  private let extended: Lookup<String, SourceFile>

  init(_ sources: Table<SourceFile>, _ providers: ProviderList, _ environment: Environment) {
    self.providers = providers
    idPrefix = environment.idPrefix
    componentsByFile = Dictionary(grouping: environment.settings.components) { $0.storiesFile ?? .root }
    namingModifiers = sources.lookup { $0.linkable.namingModifiers }
    namingViews = sources.lookup { Array($0.linkable.namingViews.keys) }
    pageTitles = sources.lookup { Array($0.linkable.pageTitles.keys) }
    replayable = sources.lookup { file in
      let callable = file.linkable.stories.filter { $0.kind == .function || $0.kind == .manual }
      return callable.flatMap { [$0.owner?.lastName, $0.function?.name] }.compactMap { $0 }
    }
    extended = sources.lookup { file in
      let declared = Set(file.linkable.providers.map(\.name))
      return file.linkable.stories.filter { $0.view != nil }.compactMap(\.owner).filter { !declared.contains($0) }
    }
  }

  func stories(of file: SourceFile) -> [Story] {
    let path = file.path
    let candidates = file.linkable.stories
    guard !candidates.isEmpty else { return [] }
    var namer = StoryNamer(idPrefix: idPrefix + path.text)
    let configured = configuredComponent(of: candidates, in: path)
    var counts: [String: Int] = [:]
    var stories: [Story] = []
    for (slot, var candidate) in candidates.enumerated() {
      var provider: Provider?
      if candidate.kind == .provider || candidate.kind == .configuration {
        provider = self.provider(of: candidate, in: path)
        guard provider != nil else { continue }
        candidate.view?.applyNames(isNaming: namingModifiers.contains, namesInside: names(givenByView:))
      }
      let component = (candidate.kind == .function ? configured : nil) ?? component(of: candidate, in: path)
      let name = namer.name(of: candidate, in: component)
      let story = Story(
        id: namer.id(for: component + "/" + name), path: path, component: component, name: name,
        origin: .declared(slot), candidate: candidate)
      story.provider = provider
      story.positionInComponent = counts[component, default: 0]
      counts[component] = story.positionInComponent + 1
      stories.append(story)
    }
    return stories
  }

  /// The settings can name the component of a file that has one type of story functions.
  private func configuredComponent(of candidates: [StoryCandidate], in path: WorkspacePath) -> String? {
    guard let chosen = componentsByFile[path]?.only else { return nil }
    return Set(candidates.filter { $0.kind == .function }.map(\.owner)).count == 1 ? chosen.name : nil
  }

  private func component(of candidate: StoryCandidate, in path: WorkspacePath) -> String {
    let name = candidate.component ?? (candidate.kind == .preview ? path.stem : path.stem.dropping("Stories"))
    guard candidate.kind == .swiftbook else { return name }
    return pageTitles[name].first?.linkable.pageTitles[name] ?? name
  }

  private func names(givenByView type: String) -> [StoryName]? { namingViews[type].first?.linkable.namingViews[type] }

  /// Nil where the candidate is no story: its type is no provider, or its views are listed elsewhere.
  private func provider(of candidate: StoryCandidate, in path: WorkspacePath) -> Provider? {
    guard let owner = candidate.owner, let provider = providers.provider(named: owner, near: path) else { return nil }
    guard let view = candidate.view else { return provider }
    if view.replays.contains(where: replayable.contains) { return nil }
    if view.isInherited, extended.contains(owner) || provider.path != path { return nil }
    return provider
  }
}

extension ProviderView {
  /// Notes that a helper in some file gives this view a name.
  fileprivate mutating func applyNames(isNaming: (String) -> Bool, namesInside: (String) -> [StoryName]?) {
    if modifiers.contains(where: isNaming) { isOpaque = true }
    guard let names = rootType.flatMap(namesInside) else { return }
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
