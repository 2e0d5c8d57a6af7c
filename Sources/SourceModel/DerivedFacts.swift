import Basics

/// Facts that only some features need. They are drawn from each file when first asked for, and again when it changes.
package struct DerivedFacts<Value: Sendable> {
  private let kind: FileKind
  private var values: [WorkspacePath: Value] = [:]
  private var wasUsed = false
  private var changedPaths: Set<WorkspacePath> = []

  package init(of kind: FileKind) { self.kind = kind }

  package mutating func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    guard wasUsed, kind == self.kind else { return }
    changedPaths.insert(path)
  }

  package mutating func all(
    in files: any WorkspaceFiles, where isWanted: (WorkspacePath) -> Bool = { _ in true },
    extract: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) -> [WorkspacePath: Value] {
    let stale = wasUsed ? Array(changedPaths) : files.paths(of: kind)
    wasUsed = true
    changedPaths = []
    for path in stale { values[path] = nil }
    let wanted = stale.filter { files.contains($0) && isWanted($0) }
    for (path, value) in files.read(wanted, transform: extract) { values[path] = value }
    return values
  }
}
