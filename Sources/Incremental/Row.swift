import Basics

/// A plain value in a table. An equal one does not take its place, so its dependents are not recomputed.
package final class Row<Value: Equatable>: Located {
  package let path: WorkspacePath
  package let value: Value

  package init(_ value: Value, at path: WorkspacePath) {
    self.value = value
    self.path = path
  }

  package func isEquivalent(to new: Row) -> Bool { value == new.value }
}

extension Table {
  /// The part of each item that some readers need. A change to any other part does not invalidate them.
  package func project<Value>(_ part: @escaping (Item) -> Value?) -> Table<Row<Value>> {
    compactMap { item in part(item).map { Row($0, at: item.path) } }
  }
}
