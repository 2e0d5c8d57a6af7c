import Basics
import Incremental
import SourceModel
import StoryIndex
import Storyboards
import Styles

/// All that is derived only when an answer needs it. A new feature adds itself here, and to `invalidate`.
final class Caches {
  /// Beyond this many changed files and folders, as after a switch of branches, linking anew is the faster way.
  private static let mostChangesFollowed = 1000

  let types: TypeCache
  let views: ViewFeature
  let storyboards = StoryboardFeature()
  private(set) var styles = StyleFeature(Settings())
  let imageHeaders = ImageHeaderCache()
  let skippedTests = SkippedTestCache()
  /// The stories, the types and the views read each other, and so start over together.
  private(set) var tracker = Tracker()
  private var linked: StoryIndex?

  init() {
    types = TypeCache(tracker)
    views = ViewFeature(types: types)
  }

  func index(of facts: WorkspaceFacts) -> StoryIndex {
    let index = linked ?? StoryIndex(facts, tracker)
    linked = index
    index.catchUp()
    return index
  }

  /// The file came, went, or has other content.
  func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    types.invalidate(path, kind)
    views.invalidate(path, kind)
    storyboards.invalidate(path, kind)
    styles.invalidate(path, kind)
    imageHeaders.invalidate(path, kind)
    skippedTests.invalidate(path, kind)
    if kind == .image { linked?.noteNewContent(ofImage: path) }
    if types.backlog > Self.mostChangesFollowed { startOver() }
  }

  /// What `WorkspaceFacts` holds of the file has changed.
  func factsDidChange(at path: WorkspacePath, _ kind: FileKind) {
    views.invalidate(path, kind)
    guard let linked else { return }
    switch kind {
    case .swift, .otherSource: linked.noteChange(ofSource: path)
    case .image, .sidecar: linked.noteChange(ofImage: path)
    default: return
    }
    // Prefire's paths and those of generated code start at their package.
    if linked.backlog > Self.mostChangesFollowed || path.fileName == "Package.swift" { startOver() }
  }

  /// For a change that the index does not follow.
  func startOver() {
    linked = nil
    tracker = Tracker()
    types.startOver(with: tracker)
    views.startOver()
  }

  func settingsDidChange(to settings: Settings) {
    styles = StyleFeature(settings)
    startOver()
  }
}

extension StyleFeature {
  fileprivate convenience init(_ settings: Settings) {
    self.init(chosenWildcards: settings.styleWildcards, functionPrefixes: settings.functionPrefixes)
  }
}

/// The tests that schemes, test plans and project generators switch off.
final class SkippedTestCache {
  private var byPlan = DerivedFacts<SkippedTests>(of: .testPlan)
  private var byManifest = DerivedFacts<SkippedTests>(of: .swift)

  func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    byPlan.invalidate(path, kind)
    byManifest.invalidate(path, kind)
  }

  func all(in files: FileTable) -> SkippedTests {
    let plans = byPlan.all(in: files) { _, file in SkippedTests(file.bytes) }
    let manifests = byManifest.all(in: files, where: SkippedTests.isManifest) { _, file in SkippedTests(file.bytes) }
    return SkippedTests(merging: Array(plans.values) + manifests.values)
  }
}
