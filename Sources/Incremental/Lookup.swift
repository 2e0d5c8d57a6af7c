import Basics

extension Table {
  /// `keys` must give the same for an item each time, so it may read no table.
  package func lookup<Key: Hashable>(by keys: @escaping (Item) -> [Key]) -> Lookup<Key, Item> {
    Lookup(of: self, keys: keys)
  }
}

/// A table's items by their keys, each list in the table's order. It is built when first read, and follows the table.
package final class Lookup<Key: Hashable, Item: Located> {
  private struct KeyInFolder: Hashable {
    let key: Key
    let folder: WorkspacePath
  }

  let tracker: Tracker
  private let table: Table<Item>
  private let keysOf: (Item) -> [Key]
  private var isFilled = false
  /// Whether `nearest` has been asked, whose callers are invalidated folder by folder.
  private var isReadByFolder = false
  private var lists: [Key: [Item]] = [:]
  private var observers: [(Key) -> Void] = []

  fileprivate init(of table: Table<Item>, keys: @escaping (Item) -> [Key]) {
    self.table = table
    tracker = table.tracker
    keysOf = keys
  }

  package subscript(key: Key) -> [Item] {
    tracker.noteRead(Signal(.value, of: key, in: self))
    return list(for: key)
  }

  /// Invalidates the caller only when the key gets its first item, or loses its last.
  package func contains(_ key: Key) -> Bool {
    tracker.noteRead(Signal(.presence, of: key, in: self))
    return !list(for: key).isEmpty
  }

  /// Those of a key whose paths share the most leading names with `path`. A change to a more distant one does not
  /// invalidate the caller.
  package func nearest(_ key: Key, to path: WorkspacePath) -> ArraySlice<Item> {
    let namesakes = list(for: key)
    guard namesakes.count > 1 else { return self[key][...] }
    let found = namesakes.nearest(to: path) { $0.path }
    let folders = [path] + path.ancestors
    let shared = folders.first { found.first?.path.isInside($0) == true } ?? .root
    isReadByFolder = true
    tracker.noteRead(Signal(.contents, of: KeyInFolder(key: key, folder: shared), in: self))
    return found
  }

  package var keys: some Collection<Key> {
    _ = table.all
    fill()
    return lists.keys
  }

  private func list(for key: Key) -> [Item] {
    fill()
    return lists[key] ?? []
  }

  /// Builds it now, where that would otherwise wait for the first read.
  package func fill() {
    guard !isFilled else { return }
    lists = grouped(table.items)
    isFilled = true
    table.observe { [weak self] path, old, new in self?.replace(old, with: new, at: path) }
  }

  private func grouped(_ items: [Item]) -> [Key: [Item]] {
    let keys = items.map(keysOf)
    // Growing would hash every key again. Most items that have keys bring a new one.
    var groups = [Key: [Item]](minimumCapacity: keys.count { !$0.isEmpty })
    for index in items.indices {
      for key in keys[index] { groups[key, default: []].appendUnlessLast(items[index]) }
    }
    return groups
  }

  private func replace(_ old: [Item], with new: [Item], at path: WorkspacePath) {
    let before = grouped(old)
    let after = grouped(new)
    for key in before.keys where after[key] == nil { replaceItems(of: key, at: path, with: []) }
    for (key, items) in after where !items.elementsEqual(before[key] ?? [], by: ===) {
      replaceItems(of: key, at: path, with: items)
    }
  }

  private func replaceItems(of key: Key, at path: WorkspacePath, with items: [Item]) {
    var list = lists.removeValue(forKey: key) ?? []
    let wasEmpty = list.isEmpty
    let start = list.partitionPoint { $0.path >= path }
    let end = list.partitionPoint { $0.path > path }
    list.replaceSubrange(span(start, end), with: items)
    if !list.isEmpty { lists[key] = list }
    tracker.noteChange(Signal(.value, of: key, in: self))
    if list.isEmpty != wasEmpty { tracker.noteChange(Signal(.presence, of: key, in: self)) }
    for folder in isReadByFolder ? [path] + path.ancestors : [] {
      tracker.noteChange(Signal(.contents, of: KeyInFolder(key: key, folder: folder), in: self))
    }
    for observer in observers { observer(key) }
  }
}

extension Lookup: RowSource where Key == WorkspacePath {
  func signal(ofRow path: WorkspacePath) -> Signal { Signal(.value, of: path, in: self) }

  func row(at path: WorkspacePath) -> ArraySlice<Item> { list(for: path)[...] }

  func forEachRow(_ visit: (WorkspacePath, ArraySlice<Item>) -> Void) {
    fill()
    for (path, items) in Array(lists).sorted(byPath: { $0.key }) { visit(path, items[...]) }
  }

  func observeRows(_ observer: @escaping (WorkspacePath) -> Void) { observers.append(observer) }
}

extension Array where Element: AnyObject {
  /// An item may give one key twice.
  fileprivate mutating func appendUnlessLast(_ item: Element) {
    if last !== item { append(item) }
  }
}
