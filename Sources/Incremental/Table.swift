import Basics

/// What a table can hold. An item is never changed in a way that its readers see: a new object takes its place.
package protocol Located: AnyObject {
  var path: WorkspacePath { get }
  /// Early cutoff: if its job makes an equivalent item, this one stays and its dependents are not recomputed.
  func isEquivalent(to new: Self) -> Bool
}

extension Located {
  package func isEquivalent(to new: Self) -> Bool { self === new }
}

/// Items in the order of their paths. Those of one path are a *row*.
///
/// It is filled when it is first read. A job that reads it runs again when the part that it read changes.
package class Table<Item: Located> {
  /// Gets a row's path, its old items and its new ones.
  typealias Observer = (WorkspacePath, [Item], [Item]) -> Void

  package let tracker: Tracker
  private let initialItems: () -> [Item]
  private var isFilled = false
  private var stored: [Item] = []
  /// One for each item. A search that need not ask the items is several times as fast.
  private var paths = SortedPaths()
  private var observers: [Observer] = []

  /// `initialItems` must come in the order of their paths.
  package init(_ tracker: Tracker, initialItems: @escaping () -> [Item]) {
    self.tracker = tracker
    self.initialItems = initialItems
  }

  /// For items that are there already, in the order of their paths.
  package convenience init(_ tracker: Tracker, items: [Item]) {
    self.init(tracker) { [] }
    store(items)
  }

  // MARK: Reading

  package var all: [Item] {
    tracker.noteRead(Signal(.contents, of: WorkspacePath.root, in: self))
    return items
  }

  package var isEmpty: Bool {
    tracker.noteRead(Signal(.presence, of: WorkspacePath.root, in: self))
    return items.isEmpty
  }

  package subscript(path: WorkspacePath) -> ArraySlice<Item> {
    tracker.noteRead(signal(ofRow: path))
    return row(at: path)
  }

  /// The items of a file, or else those below a folder.
  package func inside(_ path: WorkspacePath) -> ArraySlice<Item> {
    tracker.noteRead(Signal(.contents, of: path, in: self))
    fill()
    return stored[paths.range(inside: path)]
  }

  /// The items whose paths share the most leading names with `path`.
  package func nearest(to path: WorkspacePath) -> ArraySlice<Item> {
    let folders = [path] + path.ancestors
    return folders.lazy.map(inside).first { !$0.isEmpty } ?? []
  }

  // MARK: Changing

  /// `change` gets the old row. A table that nobody has read yet has nothing to change.
  package func update(at path: WorkspacePath, _ change: ([Item]) -> [Item]) {
    guard isFilled else { return }
    let range = paths.range(at: path)
    let old = Array(stored[range])
    let new = change(old)
    guard !old.elementsEqual(new, by: ===) else { return }
    let wasEmpty = stored.isEmpty
    stored.replaceSubrange(range, with: new)
    paths.replace(range, with: path, count: new.count)
    tracker.noteChange(signal(ofRow: path))
    for folder in [path] + path.ancestors { tracker.noteChange(Signal(.contents, of: folder, in: self)) }
    if stored.isEmpty != wasEmpty { tracker.noteChange(Signal(.presence, of: WorkspacePath.root, in: self)) }
    for observer in observers { observer(path, old, new) }
  }

  /// `observer` is told of each later change.
  func observe(_ observer: @escaping Observer) {
    fill()
    observers.append(observer)
  }

  // MARK: Untracked reads, for the types of this module

  var items: [Item] {
    fill()
    return stored
  }

  func makeInitialItems() -> [Item] { initialItems() }

  private func fill() {
    if !isFilled { store(makeInitialItems()) }
  }

  private func store(_ items: [Item]) {
    stored = items
    paths = SortedPaths(items.map { $0.path })
    isFilled = true
  }
}

extension Table: RowSource {
  func signal(ofRow path: WorkspacePath) -> Signal { Signal(.value, of: path, in: self) }

  func row(at path: WorkspacePath) -> ArraySlice<Item> {
    fill()
    return stored[paths.range(at: path)]
  }

  func forEachRow(_ visit: (WorkspacePath, ArraySlice<Item>) -> Void) {
    let items = items
    paths.forEachRun { path, range in visit(path, items[range]) }
  }

  func observeRows(_ observer: @escaping (WorkspacePath) -> Void) { observe { path, _, _ in observer(path) } }
}
