import Basics
import Platform
import SourceModel
import StoryIndex

/// The facts of one workspace. It is told which files there are, and reads those that changed.
final class Indexer {
  let files: FileTable
  let caches = Caches()
  private(set) var settingsFile = SettingsFile()
  private(set) var facts = WorkspaceFacts()
  private(set) var scope = Scope(ScopeRules(Settings()))
  /// Counts the changes that an answer may show.
  private(set) var revision = 0

  private let chosenSettings: WorkspacePath?
  private let progress: (Int, Int) -> Void
  private(set) var extractor: Extractor
  private var linked: StoryIndex?
  private var walkCount = 0
  /// How many Swift files mention StylableSwiftUI.
  private var stylingFileCount = 0

  init(_ source: any FileSource, idPrefix: String, options: WorkspaceOptions, progress: @escaping (Int, Int) -> Void) {
    self.progress = progress
    chosenSettings = options.settingsPath
    files = FileTable(source, unit: options.unit)
    extractor = Extractor(Settings(), unit: options.unit)
    facts.idPrefix = idPrefix
  }

  var usesStyles: Bool { stylingFileCount > 0 }

  /// Linked when first asked for.
  var index: StoryIndex {
    if let linked { return linked }
    let index = StoryIndex(facts)
    linked = index
    return index
  }

  // MARK: Settings and scope

  /// While the file has an error, the last good settings stay.
  func readSettings() {
    let old = settingsFile
    settingsFile = SettingsFile(chosen: chosenSettings, unit: files.unit) { [files] path in
      try files.open[path]?.bytes ?? files.source.readSettings(path, limit: YAMLParser.sizeLimit)
    }
    if old.problems != settingsFile.problems || old.path != settingsFile.path { revision += 1 }
    guard let settings = settingsFile.settings, settings != facts.settings else { return }
    facts.settings = settings
    linked = nil
    caches.settingsDidChange(to: settings)
    revision += 1
    guard renewExtractor() else { return }
    for path in files.paths(of: .swift) { files.records[path]?.state = .unsettled }
  }

  func setScope(_ new: Scope) {
    if new.unlistable != scope.unlistable || new.skipped != scope.skipped { revision += 1 }
    if new.checkouts.indexFailures != scope.checkouts.indexFailures { revision += 1 }
    if new.unreadRules != scope.unreadRules || new.checkouts.unreadRules != scope.checkouts.unreadRules {
      revision += 1
    }
    scope = new
    if new.omissions != facts.omissions {
      facts.omissions = new.omissions
      linked = nil
      revision += 1
    }
    if new.projectFolders != facts.projectFolders || new.ignoredTestCode != facts.ignoredTestCode {
      facts.projectFolders = new.projectFolders
      facts.ignoredTestCode = new.ignoredTestCode
      linked = nil
    }
    updateUnreadPaths()
  }

  private func updateUnreadPaths() {
    var unread = scope.excluded.union(scope.unlistable.keys).union(scope.perhapsTracked)
    unread.formUnion(scope.omissions.sources)
    for (path, configuration) in facts.prefireConfigurations where configuration.problem != nil { unread.insert(path) }
    for (path, entry) in scope.skipped where entry.mayHideOwners { unread.insert(path) }
    for (path, record) in files.records where record.kind == .swift || record.kind == .prefire {
      if case .failed = record.state { unread.insert(path) }
    }
    guard unread != facts.unreadPaths else { return }
    facts.unreadPaths = unread
    linked = nil
    revision += 1
  }

  // MARK: Which files there are

  /// Admits all that a walk found, and forgets the rest. Returns the files that must be read now.
  func replaceFiles(with found: [FoundFile]) -> [FoundFile] {
    walkCount += 1
    files.records.reserveCapacity(found.count)
    facts.images.reserveCapacity(found.count { $0.kind == .image })
    let stale = found.filter(admit)
    for (path, record) in files.records where record.walk != walkCount { forget(path) }
    return stale
  }

  /// Records that a file exists, and returns whether it must be read now.
  func admit(_ file: FoundFile) -> Bool {
    if isKnownAsAnother(file) { forget(file.path) }
    if let known = files.records.index(forKey: file.path) {
      files.records.values[known].walk = walkCount
      guard files.hasChanged(file.path, since: files.records.values[known].state) else { return false }
    } else {
      addPath(of: file)
    }
    files.records[file.path] = FileTable.Record(kind: file.kind, walk: walkCount)
    caches.invalidate(file.path, file.kind)
    revision += 1
    return file.kind.isReadAtOnce
  }

  func forget(_ path: WorkspacePath) {
    guard let record = files.records.removeValue(forKey: path) else { return }
    caches.invalidate(path, record.kind)
    revision += 1
    linked = nil
    facts.sourcePaths.remove(path)
    switch record.kind {
    case .swift: if store(nil, at: path) { extractAgainIfProtocolsChanged() }
    case .image: facts.images.remove(path)
    case .prefire: facts.prefireConfigurations[path] = nil
    case .sidecar: facts.sidecars[path.imageOfSidecar] = nil
    default: break
    }
    if facts.unreadPaths.contains(path) { updateUnreadPaths() }
  }

  private func isKnownAsAnother(_ file: FoundFile) -> Bool {
    guard let known = files.records.index(forKey: file.path) else { return false }
    // A change to `.gitignore` can turn a source that is read into one that is not.
    if files.records.values[known].kind != file.kind { return true }
    // A name in another Unicode form is the same key, but on Linux the file no longer answers to the old one.
    let isRespelt = files.records.keys[known].text.utf8.count != file.path.text.utf8.count
    return isRespelt && files.open[file.path] == nil
  }

  private func addPath(of file: FoundFile) {
    switch file.kind {
    case .image: facts.images.insert(file.path)
    case .swift, .otherSource: facts.sourcePaths.insert(file.path)
    default: return
    }
    linked = nil
  }

  // MARK: What they hold

  func extract(_ paths: [WorkspacePath]) {
    let byKind = Dictionary(grouping: paths) { files.records[$0]?.kind }
    if let configurations = byKind[.prefire] { readPrefireConfigurations(configurations) }
    if let sidecars = byKind[.sidecar] { readSidecars(sidecars) }
    guard let sources = byKind[.swift] else { return facts.images.prepare() }
    var loader = startExtracting()
    loader.add(sources)
    finishExtracting(loader)
  }

  func startExtracting() -> ParallelLoader<SourceFacts> {
    ParallelLoader(files) { [extractor] _, document in extractor.facts(of: document.bytes) { document.outline } }
  }

  func finishExtracting(_ loader: ParallelLoader<SourceFacts>) {
    // Group the images by folder now, while worker threads finish parsing.
    facts.images.prepare()
    var protocolsChanged = false
    var readabilityChanged = false
    for file in files.finish(loader, progress: progress) {
      if store(file.value, at: file.path) { protocolsChanged = true }
      if file.value == nil || facts.unreadPaths.contains(file.path) { readabilityChanged = true }
    }
    if readabilityChanged { updateUnreadPaths() }
    if protocolsChanged { extractAgainIfProtocolsChanged() }
  }

  private func readPrefireConfigurations(_ paths: [WorkspacePath]) {
    let contents = files.read(paths) { _, file in file.bytes }
    for path in paths { facts.prefireConfigurations[path] = PrefireConfiguration(contents[path] ?? []) }
    updateUnreadPaths()
    linked = nil
  }

  private func readSidecars(_ paths: [WorkspacePath]) {
    let sidecars = files.read(paths) { _, file in EmergeSidecar(file.bytes) }
    for path in paths { facts.sidecars[path.imageOfSidecar] = sidecars[path] }
    linked = nil
  }

  /// Returns whether the file's protocols changed, which can make stories of types in other files.
  private func store(_ source: SourceFacts?, at path: WorkspacePath) -> Bool {
    let old = facts.sources[path]
    let new = source?.isEmpty == false ? source : nil
    guard old != nil || new != nil else { return false }
    facts.sources[path] = new
    caches.views.invalidate(path, .swift)
    if old?.mentionsStyles == true { stylingFileCount -= 1 }
    if new?.mentionsStyles == true { stylingFileCount += 1 }
    if let index = linked, old?.linkable != new?.linkable || index.dependsOnLines { linked = nil }
    let oldProtocols = old?.linkable.refinements ?? [:]
    let newProtocols = new?.linkable.refinements ?? [:]
    return oldProtocols != newProtocols
  }

  private func extractAgainIfProtocolsChanged() {
    if renewExtractor() { extract(files.paths(of: .swift)) }
  }

  /// Returns whether it may now find other facts in the same text.
  private func renewExtractor() -> Bool {
    let renewed = Extractor(facts.settings, unit: files.unit, facts: facts.sources.values)
    defer { extractor = renewed }
    return renewed != extractor
  }
}
