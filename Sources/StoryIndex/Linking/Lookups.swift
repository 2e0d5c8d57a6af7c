import Basics
import Incremental
import SourceModel

/// What the conventions share. Each lookup is built on first need, so that no folder scans the workspace.
///
/// Linking sees the workspace through these alone, and every read is tracked. So an edit invalidates all that depends on
/// it, and nothing else.
final class Lookups {
  private final class SourcePath: Located {
    let path: WorkspacePath

    init(_ path: WorkspacePath) { self.path = path }
  }

  let environment: Environment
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
  private let facts: WorkspaceFacts
  /// Tracks the reads of `facts`, by the path of the source or the image.
  private let inputs: Inputs<WorkspacePath>
  private let sourcePaths: Table<SourcePath>
  private let sourcesByStem: Lookup<String, SourcePath>
  private let objectiveC: Table<SourcePath>
  private let objectiveCByStem: Lookup<String, SourcePath>
  private lazy var unreadStems = Set(environment.unreadPaths.map(\.stem.diskKey))
  private let prefireNames: [PrefireNames.Rules: PrefireNames]

  init(_ facts: WorkspaceFacts, _ tracker: Tracker) {
    self.facts = facts
    environment = facts.environment
    self.tracker = tracker
    let files = facts.sources.map { SourceFile($1, at: $0) }.sorted(byPath: { $0.path })
    sources = Table(tracker, items: files)
    let imageFolders = facts.images.folders()
    folders = Table(tracker, items: imageFolders)
    // Linking would read these one at a time.
    let folderNames = Set(imageFolders.map(\.path.fileName.lastName))
    SourceFile.readTests(of: files.filter { $0.skim != nil && folderNames.contains($0.path.stem) })
    stories = StoryList(sources, environment)
    tests = TestList(sources)
    testFolders = TestFolders(folders, tests: tests)
    callableStories = stories.table.filter { $0.kind == .function || $0.kind == .manual }
    storiesByType = callableStories.lookup { [$0.container ?? ""] }
    storiesByFunction = callableStories.lookup { story in
      story.function.map { [Reference(type: story.container, member: $0.name)] } ?? []
    }
    prefireNames = PrefireNames.forAllRules(sources, stories)
    inputs = Inputs(tracker)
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
      return old.first?.links(like: new) == true ? old : [SourceFile(new, at: path)]
    }
    inputs.noteChange(of: path)
    for table in Self.isObjectiveC(path) ? [sourcePaths, objectiveC] : [sourcePaths] {
      table.update(at: path) { old in facts.sourcePaths.contains(path) ? [old.first ?? SourcePath(path)] : [] }
    }
  }

  func updateImage(at path: WorkspacePath) {
    folders.update(at: path.parentFolder) { _ in facts.images.folder(at: path.parentFolder).map { [$0] } ?? [] }
    inputs.noteChange(of: path)
  }

  // MARK: Files

  /// With the places of its stories, so that any edit of the file invalidates the caller.
  func source(at path: WorkspacePath) -> SourceFacts? {
    inputs.noteRead(of: path)
    return facts.sources[path]
  }

  func sidecar(of image: WorkspacePath) -> EmergeSidecar? {
    inputs.noteRead(of: image)
    return facts.sidecars[image]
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
