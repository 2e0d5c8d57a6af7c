import Basics

/// Keeps the one table of a workspace's types. Listing stories never builds it.
package final class TypeCache {
  /// What each file declares, with today's positions.
  package private(set) var facts: [WorkspacePath: TypeFacts] = [:]
  /// Grows each time that the table is built anew.
  package private(set) var generation = 0
  private var derived = DerivedFacts<TypeFacts>(of: .swift)
  private var changedPaths: Set<WorkspacePath> = []
  private var known: TypeTable?

  package init() {}

  package func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    derived.invalidate(path, kind)
    if kind == .swift, known != nil { changedPaths.insert(path) }
  }

  /// Most edits change no type, and leave the table as it is.
  package func table(in files: any WorkspaceFiles) -> TypeTable {
    if let known, changedPaths.isEmpty { return known }
    let typesChanged = readChangedFiles(in: files)
    if let known, !typesChanged { return known }
    let table = TypeTable(facts)
    known = table
    generation += 1
    return table
  }

  /// Returns whether any of them declares other types than it did.
  private func readChangedFiles(in files: any WorkspaceFiles) -> Bool {
    let paths = Array(changedPaths)
    changedPaths = []
    let before = paths.map { facts[$0] }
    // Letting go of the old dictionary spares a copy of it.
    facts = [:]
    facts = derived.all(in: files) { _, file in
      file.outline.map { TypeFacts($0, lines: file.lines) }
    }
    return zip(paths, before).contains { path, old in
      guard let old, let new = facts[path] else { return true }
      return !old.declaresTheSame(as: new)
    }
  }
}
