import Basics

/// Collects the paths of a table's changed rows, for a reader that is no job, such as one that publishes them.
package final class RowChanges {
  private weak var observed: AnyObject?
  private var paths: Set<WorkspacePath> = []

  package init() {}

  /// The rows that have changed since the last call. Nil if that was for another table, so that any may have.
  package func take(from table: Table<some Located>) -> Set<WorkspacePath>? {
    defer { paths = [] }
    guard table !== observed else { return paths }
    observed = table
    table.observe { [weak self] path, _, _ in self?.paths.insert(path) }
    return nil
  }
}
