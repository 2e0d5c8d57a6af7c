import Basics

/// The candidates that count as stories, each with its component, name and id, by path and then position.
struct StoryList {
  private(set) var stories: [Story] = []
  private(set) var providers: [Provider] = []
  private(set) var byPath: [String: Range<Int>] = [:]
  private var providersByName: [String: [Int]] = [:]

  init(_ facts: WorkspaceFacts) {
    let files = facts.sources.map { (path: $0, facts: $1) }.sorted(byBytesOf: { $0.path })
    addProviders(of: files)
    let namingModifiers = Set(files.flatMap(\.facts.linkable.namingModifiers))
    var replayable = Set<String>()
    var extended = Set<String>()
    for (_, file) in files {
      for story in file.linkable.stories {
        if story.kind == .function || story.kind == .manual {
          replayable.formUnion([story.owner?.lastName, story.function?.name].compactMap { $0 })
        } else if story.view != nil, let owner = story.owner,
          !file.linkable.providers.contains(where: { $0.name == owner })
        {
          extended.insert(owner)
        }
      }
    }
    let pageTitles = Dictionary(files.flatMap(\.facts.linkable.pageTitles)) { first, _ in first }
    let configured = Dictionary(grouping: facts.settings.components) { $0.storiesFile ?? "" }
    for (path, file) in files where !file.linkable.stories.isEmpty {
      let start = stories.count
      var namer = Namer(idPrefix: facts.idPrefix + path)
      let owners = Set(file.linkable.stories.filter { $0.kind == .function }.map(\.owner))
      for (slot, var candidate) in file.linkable.stories.enumerated() {
        if candidate.view?.modifiers.contains(where: namingModifiers.contains) == true {
          candidate.view?.isOpaque = true
        }
        if candidate.kind == .provider || candidate.kind == .configuration {
          guard let owner = candidate.owner, let provider = providers(named: owner, near: path).first,
            candidate.view?.replays.contains(where: replayable.contains) != true,
            candidate.view?.isInherited != true || !extended.contains(owner) && providers[provider].path == path
          else { continue }
          providers[provider].stories.append(stories.count)
        }
        var component = candidate.component ?? (candidate.kind == .preview ? path.stem : path.stem.dropping("Stories"))
        if candidate.kind == .swiftbook { component = pageTitles[component] ?? component }
        if candidate.kind == .function, owners.count == 1, let name = configured[path]?.only?.name { component = name }
        let (id, name) = namer.name(candidate, in: component)
        stories.append(Story(id: id, path: path, component: component, name: name, slot: slot, candidate: candidate))
      }
      byPath[path] = start..<stories.count
    }
  }

  /// A conformance that an extension adds in another file goes to the type's declaration.
  private mutating func addProviders(of files: [(path: String, facts: SourceFacts)]) {
    let refinements = files.flatMap(\.facts.linkable.refinements).flatMap { name, parents in
      parents.map { (key: $0, value: [name]) }
    }
    let parts = files.flatMap { path, file in file.linkable.providers.map { (path: path, type: $0) } }
    for (path, type) in parts.filter({ !$0.type.isExtension }) + parts.filter(\.type.isExtension) {
      let inherited = closure(of: Set(type.conformances), under: refinements)
      if type.isExtension, let declared = providers(named: type.name, near: path).first {
        providers[declared].conformances.formUnion(inherited)
      } else {
        providersByName[type.name.lastName, default: []].append(providers.count)
        providers.append(Provider(name: type.name, path: path, conformances: inherited))
      }
    }
  }

  /// The providers that a name can mean at `path`: of several modules' namesakes, the closest.
  func providers(named name: String, near path: String) -> [Int] {
    let namesakes = (providersByName[name.lastName] ?? []).filter {
      let full = providers[$0].name
      return !name.includes(".") || !full.includes(".") || full == name || full.withoutSuffix("." + name) != nil
    }
    return closest(namesakes, to: path) { providers[$0].path }
  }
}

/// The items whose paths share the most leading folders with `path`.
func closest<Item>(_ items: [Item], to path: String, pathOf: (Item) -> String) -> [Item] {
  guard items.count > 1 else { return items }
  let pieces = path.pieces("/")
  let scores = items.map { zip(pathOf($0).pieces("/"), pieces).prefix { $0 == $1 }.count }
  let best = scores.max()
  return zip(items, scores).filter { $1 == best }.map(\.0)
}

/// Names the stories of one file. Neither names nor ids hold a line number.
private struct Namer {
  let idPrefix: String
  private var unnamed: [String: Int] = [:]
  private var uses: [String: Int] = [:]

  init(idPrefix: String) { self.idPrefix = idPrefix }

  mutating func name(_ candidate: StoryCandidate, in component: String) -> (id: String, name: String) {
    var name = candidate.name.text ?? "Preview"
    if candidate.name == .none {
      unnamed[component, default: 0] += 1
      if let count = unnamed[component], count > 1 { name += " \(count)" }
    }
    let title = component + "/" + name
    let use = uses[title, default: 0] + 1
    uses[title] = use
    return ([idPrefix, "#", title, use > 1 ? "~\(use)" : ""].joined(), name)
  }
}
