import Basics
import Incremental
import SourceModel
import StoryIndex
import Storyboards
import Styles
import Threads
import Uses

/// All that is derived from a workspace's files, for one `Environment`.
///
/// A feature is one more property here. It declares what it reads, as tables and memos, and invalidates nothing itself.
final class Database {
  let tables: FileTables
  private let facts: WorkspaceFacts
  private let files: FileTable
  private let expectsHovers: Bool
  private var linked: StoryIndex?
  private var directory: ViewDirectory?

  init(_ facts: WorkspaceFacts, files: FileTable, versions: FileVersions, expectsHovers: Bool) {
    self.expectsHovers = expectsHovers
    self.facts = facts
    self.files = files
    tables = FileTables(versions)
  }

  /// Takes in the files that came, changed or went, and recomputes what depended on them.
  func update(_ changes: [FoundFile]) {
    directory = nil
    for file in changes {
      tables.update(at: file.path)
      switch file.kind {
      case .swift, .otherSource: linked?.updateSource(at: file.path)
      case .image: linked?.updateImage(at: file.path)
      case .sidecar: linked?.updateImage(at: file.path.imageOfSidecar)
      default: break
      }
    }
    tables.tracker.settle()
  }

  var index: StoryIndex {
    let index = linked ?? (expectsHovers ? linkWhileIndexingTypes() : StoryIndex(facts, tables.tracker))
    linked = index
    return index
  }

  /// The two share no state: linking gets only `facts` and a tracker of its own, and types read only `tables`.
  private func linkWhileIndexingTypes() -> StoryIndex {
    nonisolated(unsafe) let types = types
    let otherCore = WorkQueue<@Sendable () -> Void, Void>(smallestBacklog: 1) { work in work() }
    otherCore.add([{ types.prepare() }])
    let tracker = Tracker()
    let index = StoryIndex(facts, tracker)
    _ = otherCore.finish()
    tables.tracker.adopt(tracker)
    return index
  }

  private(set) lazy var types = TypeTable(tables)

  private(set) lazy var views = ViewIndex(index, types: types, tables: tables)

  private(set) lazy var uses = UseGraphCache(tables)

  /// It reads the stories' snapshots and the text of files, which no memo can follow. So any change drops it whole.
  var viewDirectory: ViewDirectory {
    let current =
      directory ?? ViewDirectory(views, index: index, graph: { [uses] in uses.graph }, document: files.document)
    directory = current
    return current
  }

  private(set) lazy var testTargets = {
    let manifests = tables[.swift].filter { $0.path.fileName == "Package.swift" }
    return tables.facts(of: .merging([tables[.project], manifests], tables.tracker), TestTargets.extract)
  }()

  private(set) lazy var storyboards = StoryboardFeature(
    tables, types: types, unreadPaths: environment.unreadPaths, leavesOutSources: leavesOutSources)

  private(set) lazy var styles = StyleFeature(
    tables, chosenWildcards: environment.settings.styleWildcards,
    functionPrefixes: environment.settings.functionPrefixes, unreadPaths: environment.unreadPaths,
    leavesOutSources: leavesOutSources)

  private(set) lazy var corruptImages = index.corruptImages { [images = tables[.image], files] path in
    images[path].first?.facts { files.header(ofImage: path) }?.value
  }

  /// The tests that schemes, test plans and project generators switch off.
  private(set) lazy var skippedTests = {
    let manifests = tables[.swift].filter { SkippedTests.isManifest($0.path) }
    return tables.facts(of: .merging([tables[.testPlan], manifests], tables.tracker)) { SkippedTests($1.bytes) }
  }()

  private var environment: Environment { facts.environment }

  private var leavesOutSources: Bool { !environment.omissions.sources.isEmpty }
}
