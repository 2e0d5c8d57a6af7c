import Basics
import Incremental

/// Keeps the one table of a workspace's types. Listing stories never builds it.
package final class TypeCache {
  /// What each file declares, with today's positions.
  package private(set) var facts: [WorkspacePath: TypeFacts] = [:]
  /// Grows each time that the table's content changes.
  package private(set) var generation = 0
  /// The files that have changed since the table was last asked for.
  private var changedPaths: Set<WorkspacePath> = []
  private var tracker: Tracker
  private var hasReadFiles = false
  private var known: TypeTable?

  package init(_ tracker: Tracker) { self.tracker = tracker }

  /// How many files the table has to take in when it is next asked for.
  package var backlog: Int { known == nil ? 0 : changedPaths.count }

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    if kind == .swift, hasReadFiles { changedPaths.insert(path) }
  }

  /// Drops the table, and keeps what was read of the files.
  package func startOver(with tracker: Tracker) {
    self.tracker = tracker
    known = nil
  }

  /// Most edits change no type, and leave the table as it is.
  package func table(in files: any WorkspaceFiles) -> TypeTable {
    let changed = readChangedFiles(in: files)
    guard let table = known else {
      let table = TypeTable(facts, tracker)
      known = table
      generation += 1
      return table
    }
    guard !changed.isEmpty else { return table }
    for path in changed { table.update(facts[path], at: path) }
    tracker.settle()
    generation += 1
    return table
  }

  /// Returns those that declare other types than they did.
  private func readChangedFiles(in files: any WorkspaceFiles) -> [WorkspacePath] {
    let paths = hasReadFiles ? Array(changedPaths) : files.paths(of: .swift)
    let read = files.read(paths.filter(files.contains)) { _, file in
      file.outline.map { TypeFacts($0, lines: file.lines) }
    }
    changedPaths = []
    guard hasReadFiles else {
      hasReadFiles = true
      facts = read
      return []
    }
    return paths.filter { path in
      let old = facts[path]
      facts[path] = read[path]
      guard let old, let new = read[path] else { return true }
      return !old.declaresTheSame(as: new)
    }
  }
}
