import Basics
import SourceModel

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
    facts.sourcePaths.filter { $0.text.hasSuffix(".m") || $0.text.hasSuffix(".mm") }.map(\.stem.diskKey))

  init(_ facts: WorkspaceFacts) {
    self.facts = facts
    sources = facts.sources.map { SourceFile(path: $0, facts: $1) }.sorted(byPath: { $0.path })
    folders = facts.images.folders
    stories = StoryList(sources, facts)
    tests = TestList(sources)
  }

  func hasSource(named stem: String) -> Bool { sourceNames.contains(stem.diskKey) }

  func hasObjectiveC(named stem: String) -> Bool { objectiveCNames.contains(stem.diskKey) }

  var hasObjectiveC: Bool { !objectiveCNames.isEmpty }

  func folder(at path: WorkspacePath) -> ImageFolder? { folders.inside(path, pathOf: \.path).first { $0.path == path } }

  func path(of owner: Owner) -> WorkspacePath {
    switch owner {
    case .story(let id): stories[id].path
    case .test(let id), .dynamicTest(let id), .testType(let id): tests.files[id.file].path
    }
  }

  /// The stories that a test's reference can mean.
  func stories(meantBy reference: Reference, near path: WorkspacePath) -> [Story] {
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
  func stories(inModule folder: WorkspacePath, seenFrom viewpoint: WorkspacePath) -> [Story] {
    stories.all.inside(folder, pathOf: \.path).filter { module(of: $0.path, seenFrom: viewpoint) == folder }
  }
}
