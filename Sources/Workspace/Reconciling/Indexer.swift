import Basics
import Platform
import SourceModel
import StoryIndex

/// The facts of one workspace. It is told which files there are, and reads those that changed.
final class Indexer {
  /// Beyond this many changed files, as after a switch of branches, building the tables anew is the faster way.
  private static let mostChangesFollowed = 1000

  let files: FileTable
  let versions: FileVersions
  private(set) var settingsFile = SettingsFile()
  let facts = WorkspaceFacts()
  private(set) var scope = Scope(ScopeRules(Settings()))
  /// Counts the changes that an answer may show.
  private(set) var revision = 0

  private let chosenSettings: WorkspacePath?
  private let expectsHovers: Bool
  private let progress: (Int, Int) -> Void
  private var protocols: ProviderProtocols
  private var budget: StoryBudget
  private var walkCount = 0
  private var currentDatabase: Database?
  /// The files whose changes `currentDatabase` has yet to take in.
  private var changes: [FoundFile] = []
  /// How many Swift files mention StylableSwiftUI.
  private var stylingFileCount = 0
  private var storyboardMentionCount = 0

  init(_ source: any FileSource, idPrefix: String, options: WorkspaceOptions, progress: @escaping (Int, Int) -> Void) {
    self.progress = progress
    chosenSettings = options.settingsPath
    expectsHovers = options.expectsHovers
    files = FileTable(source, unit: options.unit)
    versions = FileVersions(of: files)
    protocols = ProviderProtocols(unit: options.unit)
    budget = StoryBudget(limit: options.storyLimit)
    environment.idPrefix = idPrefix
  }

  var extractor: Extractor { protocols.extractor }

  var usesStyles: Bool { stylingFileCount > 0 }

  var mentionsStoryboards: Bool { storyboardMentionCount > 0 }

  // MARK: Invalidation

  /// Up to date with every change so far.
  var database: Database {
    let database = currentDatabase ?? Database(facts, files: files, versions: versions, expectsHovers: expectsHovers)
    if database === currentDatabase, !changes.isEmpty { database.update(changes) }
    currentDatabase = database
    changes = []
    return database
  }

  private var environment: Environment {
    get { facts.environment }
    set {
      guard newValue != facts.environment else { return }
      facts.environment = newValue
      currentDatabase = nil
      revision += 1
    }
  }

  /// The file came, went, or has other content or other facts.
  private func invalidate(_ file: FoundFile) {
    revision += 1
    versions.invalidate(file.path)
    guard currentDatabase != nil else { return }
    changes.append(file)
    if changes.count > Self.mostChangesFollowed { currentDatabase = nil }
  }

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
    guard let settings = settingsFile.settings, settings != environment.settings else { return }
    environment.settings = settings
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
      guard !files.contains(path) else { continue }
      environment.prefireConfigurations[path] = configuration
    }
    scope = new
    environment.omissions = new.omissions
    environment.projectFolders = new.projectFolders
    environment.ignoredTestCode = new.ignoredTestCode
    updateUnreadPaths()
  }

  /// Takes in new folders, whose walk found nothing but folders and files.
  func extendScope(by part: Scope) { scope.addFolders(of: part) }

  private func updateUnreadPaths() {
    var unread = scope.excluded.union(scope.unlistable.keys).union(scope.perhapsTracked)
    unread.formUnion(scope.omissions.sources)
    for (path, configuration) in environment.prefireConfigurations where configuration.problem != nil {
      unread.insert(path)
    }
    for (path, entry) in scope.skipped where entry.mayHideOwners { unread.insert(path) }
    for failure in files.failures() where failure.kind == .swift || failure.kind == .prefire {
      unread.insert(failure.path)
    }
    environment.unreadPaths = unread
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
    invalidate(file)
    return file.kind.isReadAtOnce
  }

  func forget(_ path: WorkspacePath) {
    guard let record = files.records.removeValue(forKey: path) else { return }
    invalidate(FoundFile(path: path, kind: record.kind))
    facts.sourcePaths.remove(path)
    if path.isPackageManifest { environment.packageFolders.remove(path.parentFolder) }
    switch record.kind {
    case .swift: take(nil, at: path)
    case .image: facts.images.remove(path)
    case .prefire: environment.prefireConfigurations[path] = nil
    case .sidecar: facts.sidecars[path.imageOfSidecar] = nil
    default: break
    }
    if environment.unreadPaths.contains(path) { updateUnreadPaths() }
  }

  private func forgetIfKnownAsAnother(_ file: FoundFile) {
    guard let known = files.records.index(forKey: file.path) else { return }
    // A name in another Unicode form is the same key, but on Linux the file no longer answers to the old one.
    let isRespelt = files.records.keys[known].text.utf8.count != file.path.text.utf8.count
    if isRespelt, files.open[file.path] == nil {
      forget(file.path)
      // Any table may hold the old spelling, and would see no difference.
      currentDatabase = nil
    } else if files.records.values[known].kind != file.kind {
      // A change to `.gitignore` can turn a source that is read into one that is not.
      forget(file.path)
    }
  }

  private func addPath(of file: FoundFile) {
    switch file.kind {
    case .image: facts.images.insert(file.path)
    case .swift, .otherSource: facts.sourcePaths.insert(file.path)
    default: break
    }
    if file.path.isPackageManifest { environment.packageFolders.insert(file.path.parentFolder) }
  }

  // MARK: What they hold

  /// Must follow every batch of admitted and forgotten files, even with nothing to read.
  func extract(_ paths: [WorkspacePath]) {
    let byKind = Dictionary(grouping: paths) { files.records[$0]?.kind }
    if let configurations = byKind[.prefire] { readPrefireConfigurations(configurations) }
    if let sidecars = byKind[.sidecar] { readSidecars(sidecars) }
    readSources(byKind[.swift] ?? [])
    while let again = protocols.nextRound(in: files, types: { database.types }) ?? applyBudget() {
      for path in again { invalidate(FoundFile(path: path, kind: .swift)) }
      readSources(again)
    }
  }

  func startExtracting() -> ParallelLoader<ExtractedSource> {
    ParallelLoader(files) { [extractor, expectsHovers] path, document in
      ExtractedSource(document, at: path, by: extractor, forHovers: expectsHovers)
    }
  }

  func finishExtracting(_ loader: ParallelLoader<ExtractedSource>) {
    // Group the images by folder now, while worker threads finish parsing.
    facts.images.prepare()
    var readabilityChanged = false
    let loaded = files.finish(loader, progress: progress)
    versions.store(loaded.compactMap { $0.value?.version })
    for file in loaded {
      take(file.value?.facts, at: file.path)
      if file.value == nil || environment.unreadPaths.contains(file.path) { readabilityChanged = true }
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
    for path in paths { environment.prefireConfigurations[path] = PrefireConfiguration(contents[path] ?? []) }
    updateUnreadPaths()
  }

  private func readSidecars(_ paths: [WorkspacePath]) {
    let sidecars = files.read(paths) { _, file in EmergeSidecar(file.bytes) }
    for path in paths { facts.sidecars[path.imageOfSidecar] = sidecars[path] }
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
      invalidate(FoundFile(path: path, kind: .swift))
      files.refuse(path, because: budget.refusal)
    }
    let present = released.filter(files.contains)
    for path in present { files.records[path]?.state = .unread }
    updateUnreadPaths()
    return present.isEmpty ? nil : Array(present)
  }
}

extension WorkspacePath {
  fileprivate var isPackageManifest: Bool { text.hasSuffix("/Package.swift") || text == "Package.swift" }
}
