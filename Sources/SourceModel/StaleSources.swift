import Basics

/// The Swift files that a feature has yet to read: all of them at first, and then those that change.
package struct StaleSources {
  /// Nil before the first reading.
  private var changedPaths: Set<WorkspacePath>?

  package init() {}

  package mutating func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    if kind == .swift { changedPaths?.insert(path) }
  }

  /// In the order of their paths. A file that is gone, or cannot be read, has no facts.
  package mutating func read<Facts: Sendable>(
    in files: any WorkspaceFiles, extract: @escaping @Sendable (Document) -> Facts?
  ) -> [(path: WorkspacePath, facts: Facts?)] {
    let stale = changedPaths.map { Array($0) } ?? files.paths(of: .swift)
    changedPaths = []
    if stale.isEmpty { return [] }
    let facts = files.read(stale.filter(files.contains)) { _, file in extract(file) }
    return stale.sorted(byPath: { $0 }).map { (path: $0, facts: facts[$0]) }
  }
}
