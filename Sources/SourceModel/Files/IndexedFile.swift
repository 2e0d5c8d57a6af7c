import Basics
import Incremental

/// One version of a file, with the facts that features have extracted from it.
///
/// A change to the file makes a new object, so nothing in here ever needs invalidating.
package final class IndexedFile: Located {
  package let path: WorkspacePath
  /// One for each type of facts that was asked for. Nil stands for a file that has none of that type.
  private var slots: [(type: ObjectIdentifier, facts: AnyObject?)] = []

  package init(_ path: WorkspacePath) { self.path = path }

  /// `extract` runs once for each type, so a type must stand for one way to read the file.
  package func facts<Value>(_ extract: () -> Value?) -> FileFacts<Value>? {
    let type = ObjectIdentifier(Value.self)
    if let slot = slots.first(where: { $0.type == type }) { return slot.facts as? FileFacts<Value> }
    let facts = extract().map { FileFacts($0, at: path) }
    slots.append((type, facts))
    return facts
  }

  func hasExtracted<Value>(_ type: Value.Type) -> Bool { slots.contains { $0.type == ObjectIdentifier(type) } }
}

/// What one feature knows of one version of a file.
package final class FileFacts<Value>: Located {
  package let path: WorkspacePath
  package let value: Value

  fileprivate init(_ value: Value, at path: WorkspacePath) {
    self.value = value
    self.path = path
  }
}
