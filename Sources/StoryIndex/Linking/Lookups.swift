import Basics

/// What the conventions share. Each lookup is built once, on first need, so that no folder scans the workspace.
final class Lookups {
  let facts: WorkspaceFacts
  /// In the order of their paths.
  let sources: [SourceFile]
  let folders: [ImageFolder]
  let stories: StoryList
  let tests: TestList

  private(set) lazy var testFolders = TestFolders(folders, tests: tests)

  /// Function and manual stories, by the last name of their type.
  private(set) lazy var storiesByType = stories.all.filter { $0.kind == .function || $0.kind == .manual }
    .grouped { $0.container ?? "" }

  /// Providers that have stories, by their short names as a Mac compares them.
  private(set) lazy var providersByShortName = stories.providers.filter { !$0.stories.isEmpty }
    .grouped { $0.shortName.diskKey }

  /// The names of all source files, in any language, without their extensions.
  private lazy var sourceNames = Set(facts.sourcePaths.union(facts.unreadPaths).map(\.stem.diskKey))

  private lazy var objectiveCNames = Set(
    facts.sourcePaths.filter { $0.hasSuffix(".m") || $0.hasSuffix(".mm") }.map(\.stem.diskKey))

  init(_ facts: WorkspaceFacts) {
    self.facts = facts
    sources = facts.sources.map { SourceFile(path: $0, facts: $1) }.sorted(byBytesOf: { $0.path })
    folders = facts.images.folders
    stories = StoryList(sources, facts)
    tests = TestList(sources)
  }

  func hasSource(named stem: String) -> Bool { sourceNames.contains(stem.diskKey) }

  func hasObjectiveC(named stem: String) -> Bool { objectiveCNames.contains(stem.diskKey) }

  var hasObjectiveC: Bool { !objectiveCNames.isEmpty }

  func folder(at path: String) -> ImageFolder? { folders.inside(path, pathOf: \.path).first { $0.path == path } }

  func path(of owner: Owner) -> String {
    switch owner {
    case .story(let id): stories[id].path
    case .test(let id), .dynamicTest(let id), .testType(let id): tests.files[id.file].path
    }
  }

  /// The stories that a test's reference can mean.
  func stories(meantBy reference: Reference, near path: String) -> [Story] {
    if let type = reference.type, let provider = stories.provider(named: type, near: path) {
      if ["previews", "_allPreviews", "self"].contains(reference.member) { return provider.stories }
      return provider.stories.filter { $0.candidate.members.contains(reference.member) }
    }
    guard !storiesByFunction.isEmpty else { return [] }
    let namesakes = storiesByFunction[Reference(type: reference.type?.lastName, member: reference.member)] ?? []
    return Array(namesakes.nearest(to: path, pathOf: \.path))
  }

  private lazy var storiesByFunction = stories.all.filter { $0.function != nil }
    .grouped { Reference(type: $0.container, member: $0.function?.name ?? "") }

  /// The stories of the module `folder`, as seen from the folder of images `viewpoint`.
  func stories(inModule folder: String, seenFrom viewpoint: String) -> [Story] {
    stories.all.inside(folder, pathOf: \.path).filter { module(of: $0.path, seenFrom: viewpoint) == folder }
  }
}

/// The folder that stands for a file's build target: `Sources/X`, else the one where its path leaves `folder`'s.
func module(of path: String, seenFrom folder: String) -> String {
  let names = path.parentFolder.pieces("/")
  let folderNames = folder.pieces("/")
  let shared = zip(names, folderNames).prefix { $0 == $1 }.count
  // `App/Sources` is one Xcode target, and `Sources` anywhere else holds the targets of a package.
  guard let sources = names.dropFirst(shared).firstIndex(of: "Sources"), sources != shared + 1 else {
    return names.prefix(shared + 1).joined(separator: "/")
  }
  // Where `Tests/Feature/Cart` mirrors `Sources/Feature/Cart`, the targets lie that deep.
  let testFolders = folderNames.dropFirst(shared + 1).prefix { $0 != "__Snapshots__" }
  let mirrored = zip(names.dropFirst(sources + 1), testFolders).prefix { $0 == $1 }.count
  let depth = max(1, min(mirrored + 1, testFolders.count))
  return names.prefix(sources + 1 + depth).joined(separator: "/")
}
