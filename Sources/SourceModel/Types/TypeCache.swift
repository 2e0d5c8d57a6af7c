import Basics
import Incremental

/// Keeps the one table of a workspace's types. Listing stories never builds it.
package final class TypeCache {
  /// What each file declares, with today's positions.
  package private(set) var facts: [WorkspacePath: TypeFacts] = [:]
  /// The files that have changed since the table was last asked for.
  private var changedPaths: Set<WorkspacePath> = []
  private var tracker: Tracker
  private var hasStartedReading = false
  /// Waits for the first reading of all files, while that is under way.
  private var finishReading: (() -> [WorkspacePath: TypeFacts])?
  private var known: TypeTable?

  package init(_ tracker: Tracker) { self.tracker = tracker }

  /// How many files the table has to take in when it is next asked for.
  package var backlog: Int { known == nil ? 0 : changedPaths.count }

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    if kind == .swift, hasStartedReading { changedPaths.insert(path) }
  }

  /// Drops the table, and keeps what was read of the files.
  package func startOver(with tracker: Tracker) {
    self.tracker = tracker
    known = nil
  }

  /// Has the other cores read every Swift file, unless that has been done.
  package func startReading(_ files: any WorkspaceFiles) {
    guard !hasStartedReading else { return }
    hasStartedReading = true
    finishReading = files.startReading(files.paths(of: .swift), transform: Self.facts)
  }

  /// Most edits change no type, and leave the table as it is.
  package func table(in files: any WorkspaceFiles) -> TypeTable {
    startReading(files)
    if let finishReading { facts = finishReading() }
    finishReading = nil
    let changed = readChangedFiles(in: files)
    guard let table = known else {
      let table = TypeTable(facts, tracker)
      known = table
      return table
    }
    guard !changed.isEmpty else { return table }
    for path in changed { table.update(facts[path], at: path) }
    tracker.settle()
    return table
  }

  /// Returns those that declare other types than they did.
  private func readChangedFiles(in files: any WorkspaceFiles) -> [WorkspacePath] {
    let paths = Array(changedPaths)
    changedPaths = []
    let read = files.read(paths.filter(files.contains), transform: Self.facts)
    return paths.filter { path in
      let old = facts[path]
      facts[path] = read[path]
      guard let old, let new = read[path] else { return true }
      return !old.declaresTheSame(as: new)
    }
  }

  @Sendable private static func facts(at path: WorkspacePath, in file: Document) -> TypeFacts? {
    file.outline.map { TypeFacts($0, lines: file.lines) }
  }
}
