import Basics
import Platform
import SourceModel
import StoryIndex

/// Keeps the index of one workspace folder in sync with its files.
///
/// Changes are only noted as they come. `refresh` acts on them, and is called before every answer.
package final class Reconciler {
  package let folder: DiskFolder
  /// Counts the changes that were worth noting.
  package private(set) var notedChanges = 0
  /// Workspace folders inside this one, which own their files.
  package var nestedRoots: Set<WorkspacePath> = [] {
    didSet { if nestedRoots != oldValue { needsWalk = true } }
  }

  private let options: WorkspaceOptions
  private let indexer: Indexer
  private let watcher = Watcher()
  private let witnesses = WitnessSearch()
  private var outsidePaths = OutsidePaths()
  private var needsWalk = true
  private var hints: Set<WorkspacePath> = []
  /// Asset catalogs hold many folders, which are walked only in a project that names its images by style.
  private var readsAssets = false

  /// `progress` is called while many files are read, with how many are done and how many there are.
  package init(
    root: AbsolutePath, idPrefix: String, options: WorkspaceOptions, progress: @escaping (Int, Int) -> Void
  ) {
    self.options = options
    folder = DiskFolder(root, isTrusted: options.isTrusted)
    indexer = Indexer(folder, idPrefix: idPrefix, options: options, progress: progress)
  }

  package var analysis: Analysis {
    Analysis(indexer, base: folder, isFolder: true, watcherName: watcher.name, revisions: revisions)
  }

  package var revisions: Revisions {
    Revisions(
      root: folder.root, idPrefix: indexer.facts.environment.idPrefix, options: options, nestedRoots: nestedRoots,
      witnesses: witnesses)
  }

  private var files: FileTable { indexer.files }

  private var scope: Scope { indexer.scope }

  // MARK: Watching

  /// Becomes readable when `drainWatcher` has something to do.
  package var watcherDescriptor: Int32? { watcher.descriptor }

  /// Why the system's notices were given up for polling.
  package var watcherFailure: SystemError? { watcher.failure }

  package func nextPoll(editorWatches: Bool) -> Int? { watcher.nextPoll(editorWatches: editorWatches) }

  package func drainWatcher() {
    switch watcher.drain() {
    case .paths(let paths): for path in paths { noteChange(at: path) }
    case .lost: note(.root)
    }
  }

  // MARK: Noting changes

  /// Nil closes the document.
  package func setDocument(_ document: Document?, at path: WorkspacePath) {
    files.setDocument(document, at: path)
    note(path)
  }

  package func noteAnythingChanged() { needsWalk = true }

  package func noteChange(at absolute: AbsolutePath) {
    if absolute == options.settingsPath.map(folder.absolute) { note(.root) }
    let path = folder.path(spelt: absolute)
    if changesSurroundings(path.map { folder.realRoot.appendingPath($0) } ?? absolute) { noteScopeChanged() }
    guard let path else { return }
    // Only a listing of its folder tells whether such a name can be used.
    if OddNames.mayBeOdd(path.fileName), scope.folders[path.parentFolder] != nil { noteScopeChanged() }
    note(path)
  }

  /// The files that answers found to be newer than the index, though no watcher has reported them.
  package func takeOutdatedPaths() -> [AbsolutePath] { files.takeOutdatedPaths().map(folder.absolute) }

  package var writer: ChangeWriter { ChangeWriter(in: folder) }

  /// Writes all of the changes, or none.
  package func apply(_ changes: ChangeSet) throws {
    defer { noteAnythingChanged() }
    try writer.write(changes)
  }

  /// Returns the files that it put back, or nil if no change was interrupted.
  package func undoInterruptedChange() throws -> [WorkspacePath]? {
    let files = try writer.undoInterrupted()
    if files != nil { noteAnythingChanged() }
    return files
  }

  private func note(_ path: WorkspacePath) {
    if changesScope(path) {
      noteScopeChanged()
    } else if scope.admits(folder: path.parentFolder) {
      hints.insert(path)
      notedChanges += 1
    }
  }

  private func noteScopeChanged() {
    needsWalk = true
    notedChanges += 1
  }

  private func changesSurroundings(_ path: AbsolutePath) -> Bool {
    guard outsidePaths.contains(path) else { return false }
    // Git writes its index at every turn, which matters only if it was needed.
    let isIndex = scope.checkouts.own.values.contains { $0.index.indexPath == path }
    return !isIndex || scope.checkouts.hasOutdatedIndex
  }

  private func changesScope(_ path: WorkspacePath) -> Bool {
    if SettingsFile.usualPaths.contains(path) || path == options.settingsPath { return true }
    if scope.linkedPrefireFiles.values.contains(where: { $0.target == path }) { return true }
    if scope.folders[path] != nil || scope.passedOver.contains(path) { return true }
    if path.fileName == ".git", scope.checkouts.foreign.contains(path.parentFolder) { return true }
    let isRule = [".git", ".gitignore", catalogMarker].contains(path.fileName)
    return isRule && scope.folders[path.parentFolder] != nil
  }

  // MARK: Acting on them

  package func refresh() {
    // Editors do not report what happens in `.git`.
    if scope.checkouts.hasOutdatedIndex { needsWalk = true }
    guard needsWalk || !hints.isEmpty else { return }
    var stale: [WorkspacePath] = []
    if !needsWalk { stale += followHints() }
    // A hint can turn out to need a walk.
    if needsWalk { stale += walk() }
    needsWalk = false
    hints = []
    indexer.extract(stale.uniqued())
    if indexer.usesStyles, !readsAssets {
      readsAssets = true
      indexer.extract(walk())
    }
  }

  /// Returns the files to read.
  private func followHints() -> [WorkspacePath] {
    var stale: [WorkspacePath] = []
    // A sidecar comes and goes with its image, so it is judged after that.
    for path in Array(hints) + hints.compactMap(\.sidecarOfImage) {
      switch hint(at: path).action {
      case .ignore: break
      // The file may live on under another Unicode form of its path.
      case .forget where OddNames.mayBeOdd(path.text) && files.contains(path): needsWalk = true
      case .forget: indexer.forget(path)
      case .walk: stale += enterNewFolder(around: path)
      case .admit(let kind): if indexer.admit(FoundFile(path: path, kind: kind)) { stale.append(path) }
      }
    }
    return stale
  }

  /// Returns the files to read. Where the path is in no ordinary new folder, it calls for a walk of everything.
  private func enterNewFolder(around path: WorkspacePath) -> [WorkspacePath] {
    // A listed folder is never a hint, so this one came with another of the same batch.
    guard !needsWalk, scope.folders[path] == nil else { return [] }
    guard let (part, found) = walkAlone(scope.outermostUnlisted(around: path)) else {
      needsWalk = true
      return []
    }
    indexer.extendScope(by: part)
    return found.filter(indexer.admit).map(\.path)
  }

  private func walkAlone(_ top: WorkspacePath) -> (part: Scope, files: [FoundFile])? {
    guard folder.stamp(of: top)?.type == .folder, !files.contains(top) else { return nil }
    let settingsPath = options.settingsPath.flatMap { folder.path(of: folder.absolute($0)) }
    let readApart = Array(files.open.keys) + SettingsFile.usualPaths + [settingsPath].compactMap { $0 }
    guard !readApart.contains(where: { $0.isInside(top) }) else { return nil }
    let watcherBefore = watcher.name
    let walked = scope.walk(newFolder: top, in: folder) { watcher.watch(folder.absolute($0)) }
    // Only a whole walk starts the polling that stands in for watches which ran out.
    return watcher.name == watcherBefore ? walked : nil
  }

  private func hint(at path: WorkspacePath) -> Hint {
    var hint = Hint(savedType: folder.stamp(of: path)?.type)
    hint.isOpen = files.open[path] != nil
    hint.isIndexed = files.contains(path)
    hint.isAdmittedAsFolder = scope.admits(folder: path)
    hint.isParentKnown = scope.folders[path.parentFolder] != nil
    hint.wasExcluded = scope.excluded.contains(path)
    if let judged = scope.judge(file: path) {
      hint.decision = judged.decision
      hint.kind = judged.kind
      hint.isLoneSidecar = judged.kind == .sidecar && !files.contains(path.imageOfSidecar)
    }
    return hint
  }

  /// Serves the start, a branch switch, lost notices and new settings alike. Returns the files still to read.
  private func walk() -> [WorkspacePath] {
    indexer.readSettings()
    let settings = indexer.facts.environment.settings
    watcher.willWalk(options.watch ?? settings.watch)
    var scope = Scope(ScopeRules(settings, nestedRoots: nestedRoots, readsAssets: readsAssets), after: self.scope)
    // In the first walk every source is new, so worker threads can read each as soon as it is found.
    var earlyLoader = files.records.isEmpty ? indexer.startExtracting() : nil
    var found: [FoundFile] = []
    scope.walk(folder) { path in
      watcher.watch(folder.absolute(path))
    } didFind: { listed in
      earlyLoader?.add(listed.filter(isSavedSource).map(\.path))
      found += listed
    }
    found += openFiles(in: scope)
    watchOutside(scope)
    var stale = indexer.replaceFiles(with: found)
    watcher.didWalk(isRootMissing: scope.unlistable[.root] != nil)
    if let earlyLoader {
      stale.removeAll(where: isSavedSource)
      indexer.finishExtracting(earlyLoader)
    }
    indexer.setScope(scope)
    return stale.map(\.path)
  }

  private func isSavedSource(_ file: FoundFile) -> Bool { file.kind == .swift && files.open[file.path] == nil }

  /// An open document counts before it is first saved.
  private func openFiles(in scope: Scope) -> [FoundFile] {
    files.open.keys.compactMap { path in
      guard let judged = scope.judge(file: path), judged.decision == .taken, judged.kind != .sidecar else { return nil }
      return FoundFile(path: path, kind: judged.kind)
    }
  }

  private func watchOutside(_ scope: Scope) {
    if let path = options.settingsPath { watcher.watch(folder.absolute(path).parentFolder) }
    outsidePaths = OutsidePaths()
    guard watcher.descriptor != nil else { return }
    // The root reports neither the move of a folder above it, nor its own deletion while it is a working folder.
    outsidePaths.add(folder.root, withContent: false)
    for checkout in scope.checkouts.own.values {
      for path in checkout.sources { outsidePaths.add(path, withContent: true) }
      if let index = checkout.index.indexPath { outsidePaths.add(index, withContent: true) }
    }
    for (path, withContent) in outsidePaths.folders { watcher.watch(path, withContent: withContent) }
  }
}
