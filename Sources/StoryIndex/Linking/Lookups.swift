import Basics
import Incremental
import SourceModel

/// What the conventions share. Each lookup is built on first need, so that no folder scans the workspace.
///
/// Linking reads the workspace through these alone, which is how an edit finds the work that it undoes. Of `facts` it
/// may read what never changes under an index, and the sidecars of images that it was given.
final class Lookups {
  private final class SourcePath: Located {
    let path: WorkspacePath

    init(_ path: WorkspacePath) { self.path = path }
  }

  let facts: WorkspaceFacts
  let tracker: Tracker
  let sources: Table<SourceFile>
  let folders: Table<ImageFolder>
  let stories: StoryList
  let tests: TestList
  let testFolders: TestFolders
  /// Function and manual stories.
  let callableStories: Table<Story>
  /// Those, by the last name of their type.
  let storiesByType: Lookup<String, Story>

  private let storiesByFunction: Lookup<Reference, Story>
  private let sourceFacts: OutsideValues<WorkspacePath>
  private let sourcePaths: Table<SourcePath>
  private let sourcesByStem: Lookup<String, SourcePath>
  private let objectiveC: Table<SourcePath>
  private let objectiveCByStem: Lookup<String, SourcePath>
  private lazy var unreadStems = Set(facts.unreadPaths.map(\.stem.diskKey))
  private let prefireNames: [PrefireNames.Rules: PrefireNames]

  init(_ facts: WorkspaceFacts, _ tracker: Tracker) {
    self.facts = facts
    self.tracker = tracker
    sources = Table(tracker, items: facts.sources.map { SourceFile($1, at: $0) }.sorted(byPath: { $0.path }))
    folders = Table(tracker, items: facts.images.folders())
    stories = StoryList(sources, facts)
    tests = TestList(sources)
    testFolders = TestFolders(folders, tests: tests)
    callableStories = stories.table.filter { $0.kind == .function || $0.kind == .manual }
    storiesByType = callableStories.lookup { [$0.container ?? ""] }
    storiesByFunction = callableStories.lookup { story in
      story.function.map { [Reference(type: story.container, member: $0.name)] } ?? []
    }
    prefireNames = PrefireNames.forAllRules(sources, stories)
    sourceFacts = OutsideValues(tracker)
    sourcePaths = Table(tracker) { facts.sourcePaths.map(SourcePath.init).sorted(byPath: { $0.path }) }
    sourcesByStem = sourcePaths.lookup { [$0.path.stem.diskKey] }
    objectiveC = Table(tracker) {
      facts.sourcePaths.filter(Self.isObjectiveC).map(SourcePath.init).sorted(byPath: { $0.path })
    }
    objectiveCByStem = objectiveC.lookup { [$0.path.stem.diskKey] }
  }

  // MARK: Following the facts

  func updateSource(at path: WorkspacePath) {
    sources.update(at: path) { old in
      guard let new = facts.sources[path] else { return [] }
      return old.first?.linkable == new.linkable ? old : [SourceFile(new, at: path)]
    }
    sourceFacts.noteChange(of: path)
    for table in Self.isObjectiveC(path) ? [sourcePaths, objectiveC] : [sourcePaths] {
      table.update(at: path) { old in facts.sourcePaths.contains(path) ? [old.first ?? SourcePath(path)] : [] }
    }
  }

  func updateImages(in path: WorkspacePath) {
    // A new object also tells of a changed sidecar.
    let new = facts.images.folder(at: path).map { ImageFolder(path: path, images: $0.images) }
    folders.update(at: path) { _ in new.map { [$0] } ?? [] }
  }

  // MARK: Files

  /// With the places of its stories, so that any edit of the file undoes the work that asked.
  func source(at path: WorkspacePath) -> SourceFacts? {
    sourceFacts.noteRead(of: path)
    return facts.sources[path]
  }

  /// In any language.
  func hasSource(named stem: String) -> Bool {
    sourcesByStem.contains(stem.diskKey) || unreadStems.contains(stem.diskKey)
  }

  func hasSource(inside folder: WorkspacePath) -> Bool { !sourcePaths.inside(folder).isEmpty }

  func hasObjectiveC(named stem: String) -> Bool { objectiveCByStem.contains(stem.diskKey) }

  var hasObjectiveC: Bool { !objectiveC.isEmpty }

  private static func isObjectiveC(_ path: WorkspacePath) -> Bool {
    path.text.hasSuffix(".m") || path.text.hasSuffix(".mm")
  }

  func folder(at path: WorkspacePath) -> ImageFolder? { folders[path].first }

  // MARK: Stories

  /// The stories that a test's reference can mean.
  func stories(meantBy reference: Reference, near path: WorkspacePath) -> [Story] {
    if let type = reference.type, let provider = stories.providers.provider(named: type, near: path) {
      let own = stories.stories(of: provider)
      if ["previews", "_allPreviews", "self"].contains(reference.member) { return own }
      return own.filter { $0.candidate.members.contains(reference.member) }
    }
    guard !callableStories.isEmpty else { return [] }
    return Array(
      storiesByFunction.nearest(Reference(type: reference.type?.lastName, member: reference.member), to: path))
  }

  /// The stories of the module `folder`, as seen from the folder of images `viewpoint`.
  func stories(inModule folder: WorkspacePath, seenFrom viewpoint: WorkspacePath) -> [Story] {
    stories.table.inside(folder).filter { module(of: $0.path, seenFrom: viewpoint) == folder }
  }

  func prefireNames(by rules: PrefireNames.Rules) -> PrefireNames {
    prefireNames[rules] ?? PrefireNames(sources, stories, rules: rules)
  }
}
