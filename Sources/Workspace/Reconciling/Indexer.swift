import Basics
import Platform
import SourceModel
import StoryIndex

/// The facts of one workspace. It is told which files there are, and reads those that changed.
final class Indexer {
  let files: FileTable
  private(set) var caches = Caches()
  private(set) var settingsFile = SettingsFile()
  let facts = WorkspaceFacts()
  private(set) var scope = Scope(ScopeRules(Settings()))
  /// Counts the changes that an answer may show.
  private(set) var revision = 0

  private let chosenSettings: WorkspacePath?
  private let progress: (Int, Int) -> Void
  private var protocols: ProviderProtocols
  private var budget: StoryBudget
  private var walkCount = 0
  /// How many Swift files mention StylableSwiftUI.
  private var stylingFileCount = 0
  private var storyboardMentionCount = 0

  init(_ source: any FileSource, idPrefix: String, options: WorkspaceOptions, progress: @escaping (Int, Int) -> Void) {
    self.progress = progress
    chosenSettings = options.settingsPath
    files = FileTable(source, unit: options.unit)
    protocols = ProviderProtocols(unit: options.unit)
    budget = StoryBudget(limit: options.storyLimit)
    facts.idPrefix = idPrefix
  }

  var extractor: Extractor { protocols.extractor }

  var mayHaveStories: Bool { budget.total > 0 }

  var usesStyles: Bool { stylingFileCount > 0 }

  var mentionsStoryboards: Bool { storyboardMentionCount > 0 }

  /// Linked when it is asked for.
  var index: StoryIndex { caches.index(of: facts) }

  // MARK: Settings and scope

  /// While the file has an error, the last good settings stay.
  func readSettings() {
    let old = settingsFile
    settingsFile = SettingsFile(chosen: chosenSettings, unit: files.unit) { [files] path in
      try files.open[path]?.bytes ?? files.source.readSettings(path, limit: YAMLParser.sizeLimit)
    }
    if chosenSettings == nil, settingsFile.path.flatMap(files.source.outsideTarget) != nil {
      settingsFile.withholdQuotes()
    }
    if old.problems != settingsFile.problems || old.path != settingsFile.path { revision += 1 }
    guard let settings = settingsFile.settings, settings != facts.settings else { return }
    facts.settings = settings
    caches.settingsDidChange(to: settings)
    revision += 1
    guard protocols.take(settings) else { return }
    for path in files.paths(of: .swift) { files.records[path]?.state = .unsettled }
  }

  func setScope(_ new: Scope) {
    if new.unlistable != scope.unlistable || new.skipped != scope.skipped { revision += 1 }
    if new.checkouts.indexFailures != scope.checkouts.indexFailures { revision += 1 }
    if new.unreadRules != scope.unreadRules || new.checkouts.unreadRules != scope.checkouts.unreadRules {
      revision += 1
    }
    for path in Set(scope.linkedPrefireFiles.keys).union(new.linkedPrefireFiles.keys) {
      let configuration = new.linkedPrefireFiles[path]?.configuration
      guard configuration != facts.prefireConfigurations[path], !files.contains(path) else { continue }
      setPrefireConfiguration(configuration, at: path)
      revision += 1
    }
    scope = new
    if new.omissions != facts.omissions {
      facts.omissions = new.omissions
      caches.startOver()
      revision += 1
    }
    if new.projectFolders != facts.projectFolders || new.ignoredTestCode != facts.ignoredTestCode {
      facts.projectFolders = new.projectFolders
      facts.ignoredTestCode = new.ignoredTestCode
      caches.startOver()
    }
    updateUnreadPaths()
  }

  /// Takes in new folders, whose walk found nothing but folders and files.
  func extendScope(by part: Scope) { scope.addFolders(of: part) }

  private func updateUnreadPaths() {
    var unread = scope.excluded.union(scope.unlistable.keys).union(scope.perhapsTracked)
    unread.formUnion(scope.omissions.sources)
    for (path, configuration) in facts.prefireConfigurations where configuration.problem != nil { unread.insert(path) }
    for (path, entry) in scope.skipped where entry.mayHideOwners { unread.insert(path) }
    for failure in files.failures() where failure.kind == .swift || failure.kind == .prefire {
      unread.insert(failure.path)
    }
    guard unread != facts.unreadPaths else { return }
    facts.unreadPaths = unread
    caches.startOver()
    revision += 1
  }

  // MARK: Which files there are

  /// Admits all that a walk found, and forgets the rest. Returns the files that must be read now.
  func replaceFiles(with found: [FoundFile]) -> [FoundFile] {
    walkCount += 1
    files.records.reserveCapacity(found.count)
    facts.images.reserveCapacity(found.count { $0.kind == .image })
    facts.sourcePaths.reserveCapacity(found.count { $0.kind == .swift })
    let stale = found.filter(admit)
    for (path, record) in files.records where record.walk != walkCount { forget(path) }
    return stale
  }

  /// Records that a file exists, and returns whether it must be read now.
  func admit(_ file: FoundFile) -> Bool {
    forgetIfKnownAsAnother(file)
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
    facts.sourcePaths.remove(path)
    switch record.kind {
    case .swift: take(nil, at: path)
    case .image: facts.images.remove(path)
    case .prefire: setPrefireConfiguration(nil, at: path)
    case .sidecar: facts.sidecars[path.imageOfSidecar] = nil
    default: break
    }
    caches.factsDidChange(at: path, record.kind)
    if facts.unreadPaths.contains(path) { updateUnreadPaths() }
  }

  private func forgetIfKnownAsAnother(_ file: FoundFile) {
    guard let known = files.records.index(forKey: file.path) else { return }
    // A name in another Unicode form is the same key, but on Linux the file no longer answers to the old one.
    let isRespelt = files.records.keys[known].text.utf8.count != file.path.text.utf8.count
    if isRespelt, files.open[file.path] == nil {
      forget(file.path)
      // Any of them may hold the old spelling, and would see no difference.
      caches = Caches()
      caches.settingsDidChange(to: facts.settings)
    } else if files.records.values[known].kind != file.kind {
      // A change to `.gitignore` can turn a source that is read into one that is not.
      forget(file.path)
    }
  }

  private func addPath(of file: FoundFile) {
    switch file.kind {
    case .image: facts.images.insert(file.path)
    case .swift, .otherSource: facts.sourcePaths.insert(file.path)
    default: return
    }
    caches.factsDidChange(at: file.path, file.kind)
  }

  // MARK: What they hold

  /// Must follow every batch of admitted and forgotten files, even with nothing to read.
  func extract(_ paths: [WorkspacePath]) {
    let byKind = Dictionary(grouping: paths) { files.records[$0]?.kind }
    if let configurations = byKind[.prefire] { readPrefireConfigurations(configurations) }
    if let sidecars = byKind[.sidecar] { readSidecars(sidecars) }
    readSources(byKind[.swift] ?? [])
    while let again = protocols.nextRound(in: files, types: caches.types) ?? applyBudget() { readSources(again) }
  }

  func startExtracting() -> ParallelLoader<SourceFacts> {
    ParallelLoader(files) { [extractor] _, document in extractor.facts(of: document.bytes) { document.outline } }
  }

  func finishExtracting(_ loader: ParallelLoader<SourceFacts>) {
    // Group the images by folder now, while worker threads finish parsing.
    facts.images.prepare()
    var readabilityChanged = false
    for file in files.finish(loader, progress: progress) {
      take(file.value, at: file.path)
      if file.value == nil || facts.unreadPaths.contains(file.path) { readabilityChanged = true }
    }
    if readabilityChanged { updateUnreadPaths() }
  }

  private func readSources(_ paths: [WorkspacePath]) {
    guard !paths.isEmpty else { return }
    var loader = startExtracting()
    loader.add(paths)
    finishExtracting(loader)
  }

  private func readPrefireConfigurations(_ paths: [WorkspacePath]) {
    let contents = files.read(paths) { _, file in file.bytes }
    for path in paths { setPrefireConfiguration(PrefireConfiguration(contents[path] ?? []), at: path) }
    updateUnreadPaths()
  }

  private func setPrefireConfiguration(_ configuration: PrefireConfiguration?, at path: WorkspacePath) {
    guard facts.prefireConfigurations[path] != configuration else { return }
    facts.prefireConfigurations[path] = configuration
    caches.startOver()
  }

  private func readSidecars(_ paths: [WorkspacePath]) {
    let sidecars = files.read(paths) { _, file in EmergeSidecar(file.bytes) }
    for path in paths {
      facts.sidecars[path.imageOfSidecar] = sidecars[path]
      caches.factsDidChange(at: path, .sidecar)
    }
  }

  /// Nil for a file that is gone, or could not be read.
  private func take(_ source: SourceFacts?, at path: WorkspacePath) {
    budget.setCount(source?.storyCount ?? 0, at: path)
    protocols.take(source, at: path)
    store(source?.isEmpty == false ? source : nil, at: path)
  }

  private func store(_ new: SourceFacts?, at path: WorkspacePath) {
    let old = facts.sources[path]
    guard old != nil || new != nil else { return }
    facts.setSource(new, at: path)
    caches.factsDidChange(at: path, .swift)
    if old?.mentionsStyles == true { stylingFileCount -= 1 }
    if new?.mentionsStyles == true { stylingFileCount += 1 }
    if old?.mentionsStoryboards == true { storyboardMentionCount -= 1 }
    if new?.mentionsStoryboards == true { storyboardMentionCount += 1 }
  }

  /// Drops the files that have too many stories, and returns those that fit again, if any do. A refused file keeps its
  /// count and its protocols, so that refusing it makes no room for itself.
  private func applyBudget() -> [WorkspacePath]? {
    let (refused, released) = budget.review()
    guard !refused.isEmpty || !released.isEmpty else { return nil }
    for path in refused {
      store(nil, at: path)
      files.refuse(path, because: budget.refusal)
    }
    let present = released.filter(files.contains)
    for path in present { files.records[path]?.state = .unread }
    updateUnreadPaths()
    return present.isEmpty ? nil : Array(present)
  }
}
