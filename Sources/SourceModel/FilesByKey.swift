import Basics

/// Which files have each key, such as the name of something that they declare. It is kept true file by file.
package struct FilesByKey<Key: Hashable> {
  private var paths: [Key: [WorkspacePath]] = [:]

  package init() {}

  /// In the order of their paths.
  package subscript(key: Key) -> [WorkspacePath] { paths[key] ?? [] }

  /// `old` must be the keys that were last given for this file.
  package mutating func replace(_ old: Set<Key>, with new: Set<Key>, at path: WorkspacePath) {
    for key in old where !new.contains(key) {
      let position = self[key].partitionPoint { $0 >= path }
      if self[key][safe: position] == path { paths[key]?.remove(at: position) }
      if self[key].isEmpty { paths[key] = nil }
    }
    for key in new where !old.contains(key) {
      let position = self[key].partitionPoint { $0 >= path }
      paths[key, default: []].insert(path, at: position)
    }
  }
}
