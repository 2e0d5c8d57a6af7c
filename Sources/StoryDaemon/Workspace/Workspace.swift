import Basics
import Platform
import SourceModel
import StoryIndex
import Storyboards
import Styles

/// One workspace folder: its files, the facts drawn from them and the index linked from those.
///
/// Changes are only noted as they come. `refresh` acts on them, and is called before every answer.
final class Workspace {
  struct Options {
    var unit = ColumnUnit.utf16
    /// An absolute path, or one relative to the root.
    var settingsPath: String?
    /// Overrides the settings.
    var watch: Settings.Watch?
  }

  let files: FileTable
  let watcher = Watcher()
  private let options: Options
  private let realRoot: String
  private(set) var settingsFile = SettingsFile()
  private(set) var facts = WorkspaceFacts()
  private(set) var scope: Scope
  /// Counts the changes that an answer may show.
  private(set) var revision = 0
  /// Counts the hints that were worth keeping.
  private(set) var notedChanges = 0
  var nestedRoots: Set<String> = [] { didSet { needsWalk = needsWalk || nestedRoots != oldValue } }
  /// Called while many files are read, with how many are done and how many there are.
  var onProgress: (Int, Int) -> Void = { _, _ in }
  var imageHeaders: [String: (stamp: Stamp, header: ImageHeader)] = [:]

  var storyboardCache = StoryboardCache()
  var styleCache = StyleCache()
  var viewCache = ViewCache()
  var skippedByPlans = DerivedFacts<SkippedTests>(of: .testPlan)
  var skippedByManifests = DerivedFacts<SkippedTests>(of: .swift)

  private var readsAssets = false
  /// How many Swift files mention StylableSwiftUI.
  private var stylingFiles = 0
  private var extractor: Extractor
  private var linked: StoryIndex?
  private var needsWalk: Bool
  private var walkCount = 0
  private var hints: Set<String> = []

  /// An empty root makes the workspace of open documents that belong to no folder. Its paths are absolute, or URIs.
  init(root: String, idPrefix: String = "", options: Options) {
    (files, self.options) = (FileTable(root: root, unit: options.unit), options)
    realRoot = FileSystem.realPath(root) ?? root
    scope = Scope(root: root, settings: Settings())
    extractor = Extractor(Settings(), unit: options.unit)
    facts.idPrefix = idPrefix
    needsWalk = !root.isEmpty || options.settingsPath != nil
  }

  var root: String { files.root }

  var usesStyles: Bool { stylingFiles > 0 }

  var index: StoryIndex {
    let index = linked ?? StoryIndex(facts)
    linked = index
    return index
  }

  /// The path that a file has here, however the links on the way to it are spelt.
  func path(ofAbsolute absolute: String) -> String? {
    guard !root.isEmpty, absolute.hasPrefix("/") else { return nil }
    let real = FileSystem.realPath(absolute.parentFolder)?.appendingPath(absolute.fileName)
    return real?.relative(to: realRoot) ?? absolute.relative(to: root) ?? absolute.relative(to: realRoot)
  }

  // MARK: Noting changes

  func setDocument(_ document: Document?, at path: String) {
    files.open[path] = document
    if files.records[path] != nil { files.records[path]?.state = .unsettled }
    note(path)
  }

  func noteAnythingChanged() { needsWalk = true }

  func noteChange(atAbsolute absolute: String) {
    guard !root.isEmpty else { return }
    if absolute == options.settingsPath.map(files.absolute) { note("") }
    if let path = absolute.relative(to: root) ?? absolute.relative(to: realRoot) { note(path) }
  }

  func drainWatcher() {
    // Lost notices are a change to the root.
    (watcher.drain() ?? [root]).forEach(noteChange)
  }

  private func note(_ path: String) {
    guard !root.isEmpty else { return hints.formUnion([path]) }
    let isRule = [".gitignore", catalogMarker].contains(path.fileName) && scope.folders[path.parentFolder] != nil
    if isRule || SettingsFile.names.contains(path) || path == options.settingsPath || scope.folders[path] != nil
      || scope.passedOver.contains(path)
    {
      needsWalk = true
    } else if scope.admits(folder: path.parentFolder) {
      hints.insert(path)
    } else {
      return
    }
    notedChanges += 1
  }

  // MARK: Acting on them

  func refresh() {
    guard needsWalk || !hints.isEmpty else { return }
    var stale = needsWalk ? [] : staleAmongHints()
    if needsWalk { stale += walk() }
    (needsWalk, hints) = (false, [])
    extract(stale.uniqued())
  }

  /// Asset catalogs hold many folders, which are walked only in a project that names their images by style.
  func includeAssets() {
    guard !readsAssets else { return }
    (readsAssets, needsWalk) = (true, true)
    refresh()
  }

  /// Updates the table for single files. It asks for a walk where a hint is about more than that.
  private func staleAmongHints() -> [String] {
    var stale: [String] = []
    let sidecars = hints.compactMap { root.isEmpty ? nil : $0.withoutSuffix(".png").map { $0 + ".json" } }
    for path in Array(hints) + sidecars {
      let isOpen = files.open[path] != nil
      guard !root.isEmpty else {
        if !isOpen { forget(path) } else if admit(path, .swift) { stale.append(path) }
        continue
      }
      let type = isOpen ? .file : FileSystem.stamp(of: files.absolute(path))?.type
      let (verdict, kind) = scope.judge(file: path) ?? (.ignored, .swift)
      if type == .folder || type == .link {
        needsWalk = needsWalk || scope.admits(folder: path) || files.records[path] != nil
      } else if !isOpen, type != nil, scope.folders[path.parentFolder] == nil {
        needsWalk = true
      } else if verdict == .excluded || scope.excluded.contains(path) {
        needsWalk = needsWalk || !isOpen && scope.excluded.contains(path) == (type == nil)
      } else if type == nil || kind == .sidecar && files.records[imagePath(ofSidecar: path)] == nil {
        forget(path)
      } else if verdict == .taken, admit(path, kind) {
        stale.append(path)
      }
    }
    return stale
  }

  /// Serves the start, a branch switch, lost events and new settings alike. Returns the files to read.
  private func walk() -> [String] {
    readSettings()
    guard !root.isEmpty else { return staleAmongHints() }
    let setting = options.watch ?? facts.settings.watch
    watcher.willWalk(setting)
    walkCount += 1
    let oldFailures = scope.unlistable
    scope = Scope(root: root, settings: facts.settings, nestedRoots: nestedRoots, readsAssets: readsAssets)
    // In the first walk every source is new, so the other cores can read each as soon as it is found.
    var early = files.records.isEmpty ? startExtracting() : nil
    let isReadEarly = { [files] (file: (path: String, kind: FileKind)) in
      file.kind == .swift && files.open[file.path] == nil
    }
    var found: [(path: String, kind: FileKind)] = []
    scope.walk(willList: watcher.watch) { listed in
      early?.add(listed.filter(isReadEarly).map(\.path))
      found += listed
    }
    if let path = options.settingsPath { watcher.watch(files.absolute(path).parentFolder) }
    // A folder that is some process's working folder does not report its own deletion.
    watcher.watchNames(in: realRoot.parentFolder.nonEmpty ?? "/")
    for path in files.open.keys {
      if let (verdict, kind) = scope.judge(file: path), verdict == .taken, kind != .sidecar {
        found.append((path, kind))
      }
    }
    files.records.reserveCapacity(found.count)
    facts.images.reserveCapacity(found.count { $0.kind == .image })
    var stale = found.filter(admit)
    for (path, record) in files.records where record.walk != walkCount { forget(path) }
    watcher.didWalk(fileCount: found.count, isBlind: scope.unlistable[""] != nil)
    if let early {
      stale.removeAll(where: isReadEarly)
      finishExtracting(early)
    }
    if scope.unlistable != oldFailures { revision += 1 }
    if scope.projectFolders != facts.projectFolders || scope.ignoredTestCode != facts.ignoredTestCode {
      facts.ignoredTestCode = scope.ignoredTestCode
      facts.projectFolders = scope.projectFolders
      linked = nil
    }
    updateUnreadPaths()
    return stale.map(\.path)
  }

  private func readSettings() {
    let old = settingsFile
    settingsFile = SettingsFile(chosen: options.settingsPath, unit: options.unit) { [files] path in
      try files.open[path]?.bytes
        ?? FileSystem.read(files.absolute(path), limit: YAMLParser.sizeLimit, followingLink: true).bytes
    }
    if old.problems != settingsFile.problems || old.path != settingsFile.path { revision += 1 }
    guard let settings = settingsFile.settings, settings != facts.settings else { return }
    facts.settings = settings
    linked = nil
    styleCache = StyleCache()
    revision += 1
    let renewed = Extractor(settings, unit: options.unit, facts: facts.sources.values)
    guard renewed != extractor else { return }
    extractor = renewed
    for path in files.paths(of: .swift) { files.records[path]?.state = .unsettled }
    if root.isEmpty { hints.formUnion(files.open.keys) }
  }

  /// Records that a file exists, and returns whether it must be read now.
  private func admit(_ path: String, _ kind: FileKind) -> Bool {
    // A change to `.gitignore` can turn a source that is read into one that is not.
    if let known = files.records[path], known.kind != kind { forget(path) }
    if let known = files.records.index(forKey: path) {
      files.records.values[known].walk = walkCount
      guard files.hasChanged(path, since: files.records.values[known].state) else { return false }
    } else if kind == .image {
      facts.images.insert(path)
      linked = nil
    } else if kind == .swift || kind == .otherSource {
      facts.sourcePaths.insert(path)
      linked = nil
    }
    files.records[path] = FileTable.Record(kind: kind, walk: walkCount)
    dropDerived(path, kind)
    revision += 1
    return kind.isReadAtOnce
  }

  private func forget(_ path: String) {
    guard let record = files.records.removeValue(forKey: path) else { return }
    dropDerived(path, record.kind)
    revision += 1
    facts.sourcePaths.remove(path)
    switch record.kind {
    case .swift: if store(nil, at: path) { extractAgainIfProtocolsChanged() }
    case .image: facts.images.remove(path)
    case .prefire: facts.prefireConfigurations[path] = nil
    case .sidecar: facts.sidecars[imagePath(ofSidecar: path)] = nil
    default: break
    }
    linked = nil
    if case .failed = record.state { updateUnreadPaths() }
  }

  private func dropDerived(_ path: String, _ kind: FileKind) {
    if !imageHeaders.isEmpty { imageHeaders[path] = nil }
    storyboardCache.invalidate(path, kind)
    styleCache.invalidate(path, kind)
    viewCache.invalidate(path, kind)
    skippedByPlans.invalidate(path, kind)
    skippedByManifests.invalidate(path, kind)
  }

  private func extract(_ paths: [String]) {
    let byKind = Dictionary(grouping: paths) { files.records[$0]?.kind }
    for path in (byKind[.prefire] ?? []) + (byKind[.sidecar] ?? []) {
      let bytes = files.read([path]) { $1.bytes }[0].value ?? []
      if path.hasSuffix(".json") {
        facts.sidecars[imagePath(ofSidecar: path)] = EmergeSidecar(bytes)
      } else {
        facts.prefireConfigurations[path] = PrefireConfiguration(bytes)
      }
      linked = nil
    }
    guard let sources = byKind[.swift] else { return facts.images.prepare() }
    var reading = startExtracting()
    reading.add(sources)
    finishExtracting(reading)
  }

  private func startExtracting() -> Reading<SourceFacts> {
    Reading(in: files) { [extractor] _, document in extractor.facts(of: document.bytes) { document.outline } }
  }

  private func finishExtracting(_ reading: Reading<SourceFacts>) {
    // The other cores are still at work, so this is the cheapest moment.
    facts.images.prepare()
    let results = files.finish(reading, progress: onProgress)
    var (protocolsChanged, readabilityChanged) = (false, false)
    for file in results {
      protocolsChanged = store(file.value, at: file.path) || protocolsChanged
      readabilityChanged = readabilityChanged || facts.unreadPaths.contains(file.path) != (file.value == nil)
    }
    if readabilityChanged { updateUnreadPaths() }
    if protocolsChanged { extractAgainIfProtocolsChanged() }
  }

  /// Returns whether the file's protocols changed, which can make stories of types in other files.
  private func store(_ source: SourceFacts?, at path: String) -> Bool {
    let new = source?.isEmpty == false ? source : nil
    let old =
      if let new { facts.sources.updateValue(new, forKey: path) } else { facts.sources.removeValue(forKey: path) }
    guard old != nil || new != nil else { return false }
    viewCache.invalidate(path, .swift)
    stylingFiles += (new?.mentionsStyles == true ? 1 : 0) - (old?.mentionsStyles == true ? 1 : 0)
    if let index = linked, old?.linkable != new?.linkable || index.dependsOnLines { linked = nil }
    return old?.linkable.refinements ?? [:] != new?.linkable.refinements ?? [:]
  }

  private func extractAgainIfProtocolsChanged() {
    let renewed = Extractor(facts.settings, unit: options.unit, facts: facts.sources.values)
    guard renewed != extractor else { return }
    extractor = renewed
    extract(files.paths(of: .swift))
  }

  private func updateUnreadPaths() {
    var unread = scope.excluded.union(scope.unlistable.keys)
    for (path, record) in files.records where record.kind == .swift {
      if case .failed = record.state { unread.insert(path) }
    }
    guard unread != facts.unreadPaths else { return }
    (facts.unreadPaths, linked) = (unread, nil)
    revision += 1
  }
}
