import Basics
import Platform
import SourceModel
import StoryIndex

/// Follows stories and tests from an old revision to the work tree, through each change that renamed or moved them.
final class FateSearch {
  private enum Step {
    case done(Fate)
    case next(CodeUnit)
  }

  /// Each rename or move is one, and they may go round in a circle.
  private static let mostSteps = 16
  /// A change of more Swift files than this is not searched.
  private static let mostChangedFiles = 5000
  /// A name that more files have is too common to look at each.
  private static let mostNamesakes = 64

  /// An owner was lost after the last commit.
  private(set) var reachedWorkTree = false

  private let git: Git
  private let sources: WorkTreeSources
  private let uncommitted: [WorkspacePath: ChangedPath]
  private let mayReadLog: Bool
  private let blobs = Blobs()
  private lazy var namesakes = WorkspaceFacts.filesByTestName(in: sources.facts)
  private lazy var todaysCode = sources.paths.compactMap(sources.text).map(CodeUnit.searchableText)
  private var logs: [WorkspacePath: [LoggedChange]] = [:]
  private var todays: [WorkspacePath: SourceVersion?] = [:]
  private var stored: [[String]: SourceVersion] = [:]
  /// By commit, with nil for the work tree.
  private var changes: [String?: SourceChange?] = [:]

  init(git: Git, sources: WorkTreeSources, uncommitted: [ChangedPath], head: Revision) throws(GitFailure) {
    self.git = git
    self.sources = sources
    mayReadLog = try git.promisorRemote() == nil
    var changed = Dictionary(
      uncommitted.filter { $0.path.fileExtension == "swift" && !$0.isLeftOut }.map { ($0.path, $0) }
    ) { first, _ in first }
    // Git does not see an edit that is not saved.
    for path in sources.open.keys where changed[path] == nil {
      let id = try git.line(of: ["rev-parse", "--verify", "--quiet", "\(head.id):./\(path)"])
      changed[path] = ChangedPath(path: path, before: id.map { Blob(id: $0, repository: git.root) })
    }
    self.uncommitted = changed
  }

  func fates(of units: Set<CodeUnit>, task: BackgroundTask?) throws -> [CodeUnit: Fate] {
    var fates: [CodeUnit: Fate] = [:]
    var current = Dictionary(uniqueKeysWithValues: units.map { ($0, $0) })
    for _ in 0..<Self.mostSteps where !current.isEmpty {
      try task?.stopIfCancelled()
      // One log serves all that this round needs.
      try readLogs(
        of: Set(
          current.values.filter { today($0.path)?.counterpart(of: $0) == nil && lastCommitted($0) == nil }.map(\.path)))
      for (original, unit) in current {
        switch try step(from: unit) {
        case .done(let fate):
          fates[original] = fate
          current[original] = nil
        case .next(let successor):
          current[original] = successor
        }
      }
    }
    try blobs.checkThatAllWereRead()
    return fates
  }

  private func step(from unit: CodeUnit) throws(GitFailure) -> Step {
    if let found = today(unit.path)?.counterpart(of: unit) { return .done(.alive(found)) }
    guard let (last, change) = try loss(of: unit) else { return .done(.unclear) }
    switch change.successor(of: last) {
    case .found(let successor):
      return .next(successor)
    case .unclear:
      return .done(.unclear)
    case .nobody:
      let others = namesakes(last).prefix(Self.mostNamesakes).compactMap(today)
      let fate = Fate(ofLost: last, in: today(last.path), namesakes: others)
      guard case .gone = fate, change.switchesOff(last) else { return .done(fate) }
      // What stands in a comment cannot be followed, and may have moved since or been switched on under another name.
      return .done(todaysCode.contains(where: last.occurs) ? .unclear : .gone)
    }
  }

  /// The latest change that took it from its file, and what it was just before.
  private func loss(of unit: CodeUnit) throws(GitFailure) -> (last: CodeUnit, change: SourceChange)? {
    if let last = lastCommitted(unit) {
      reachedWorkTree = true
      return try change(nil).map { (last, $0) }
    }
    for logged in logs[unit.path] ?? [] {
      guard let last = version(logged.before, at: unit.path)?.counterpart(of: unit),
        version(logged.after, at: unit.path)?.counterpart(of: unit) == nil
      else { continue }
      return try change(logged).map { (last, $0) }
    }
    return nil
  }

  private func lastCommitted(_ unit: CodeUnit) -> CodeUnit? {
    version(uncommitted[unit.path]?.before, at: unit.path)?.counterpart(of: unit)
  }

  private func readLogs(of paths: Set<WorkspacePath>) throws(GitFailure) {
    let unread = paths.filter { logs[$0] == nil }.sorted()
    guard mayReadLog, !unread.isEmpty else { return }
    let byPath = try git.log(of: unread).grouped(by: \.path)
    for path in unread { logs[path] = byPath[path] ?? [] }
  }

  /// `logged` is any part of a commit, or nil for the work tree.
  private func change(_ logged: LoggedChange?) throws(GitFailure) -> SourceChange? {
    if let known = changes[logged?.commit] { return known }
    var files = Array(uncommitted.values)
    if let range = logged?.range {
      files = try git.changes(in: range).files.filter { $0.path.fileExtension == "swift" }
    }
    var change: SourceChange?
    if files.count <= Self.mostChangedFiles {
      let new = files.compactMap { logged == nil ? today($0.path) : version($0.after?.blob, at: $0.path) }
      change = SourceChange(old: files.compactMap { version($0.before, at: $0.path) }, new: new)
    }
    changes.updateValue(change, forKey: logged?.commit)
    return change
  }

  private func today(_ path: WorkspacePath) -> SourceVersion? {
    if let known = todays[path] { return known }
    let version = sources.text(at: path).map { SourceVersion($0, at: path, extractor: sources.extractor) }
    todays.updateValue(version, forKey: path)
    return version
  }

  private func version(_ blob: Blob?, at path: WorkspacePath) -> SourceVersion? {
    guard let blob else { return nil }
    let key = [blob.id, path.text]
    if stored[key] == nil, let bytes = try? blobs.read(blob, limit: Document.sizeLimit), let text = decodedText(bytes) {
      stored[key] = SourceVersion(text, at: path, extractor: sources.extractor)
    }
    return stored[key]
  }
}
