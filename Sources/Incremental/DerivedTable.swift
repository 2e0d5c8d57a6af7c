import Basics

/// Items by path, from which a table can be derived. These reads are untracked.
protocol RowSource<Item>: AnyObject {
  associatedtype Item: Located
  var tracker: Tracker { get }
  func signal(ofRow path: WorkspacePath) -> Signal
  func row(at path: WorkspacePath) -> ArraySlice<Item>
  /// In the order of their paths.
  func forEachRow(_ visit: (WorkspacePath, ArraySlice<Item>) -> Void)
  func observeRows(_ observer: @escaping (WorkspacePath) -> Void)
}

extension Table {
  /// A table with a row for each of this one's. `make` is a job: it may read other tables, and nothing else that can
  /// change. Its items must have the row's path. `prepare` first gets all the items whose rows are due, so that it can
  /// work on them in parallel.
  package func derive<New: Located>(
    preparing prepare: (([Item]) -> Void)? = nil, _ make: @escaping (WorkspacePath, ArraySlice<Item>) -> [New]
  ) -> Table<New> {
    DerivedTable(from: self, prepare: prepare, make: make)
  }

  /// `derive`, for one item at a time.
  package func flatMap<New: Located>(_ make: @escaping (Item) -> [New]) -> Table<New> {
    derive { _, row in row.count == 1 ? make(row[row.startIndex]) : row.flatMap(make) }
  }

  package func compactMap<New: Located>(_ make: @escaping (Item) -> New?) -> Table<New> {
    derive { _, row in row.compactMap(make) }
  }

  package func filter(_ isKept: @escaping (Item) -> Bool) -> Table<Item> { derive { _, row in row.filter(isKept) } }

  /// The items of all `tables`. Within a row they come in the order of their tables.
  package static func merging(_ tables: [Table<Item>], _ tracker: Tracker) -> Table<Item> {
    MergedTable(tables, tracker)
  }
}

extension Lookup where Key == WorkspacePath {
  /// A table with a row for each key, as `Table.derive` makes one.
  package func derive<New: Located>(_ make: @escaping (WorkspacePath, ArraySlice<Item>) -> [New]) -> Table<New> {
    DerivedTable(from: self, prepare: nil, make: make)
  }
}

/// Jobs hold this in place of their table, which the tracker would otherwise keep alive.
private final class StaleRows {
  var paths: Set<WorkspacePath> = []
}

private final class DerivedTable<Source: RowSource, Item: Located>: Table<Item>, Stage {
  private let source: Source
  private let make: (WorkspacePath, ArraySlice<Source.Item>) -> [Item]
  private let prepare: (([Source.Item]) -> Void)?
  private let stale = StaleRows()

  init(
    from source: Source, prepare: (([Source.Item]) -> Void)?,
    make: @escaping (WorkspacePath, ArraySlice<Source.Item>) -> [Item]
  ) {
    self.prepare = prepare
    self.source = source
    self.make = make
    super.init(source.tracker) { [] }
    tracker.add(self)
  }

  override func makeInitialItems() -> [Item] {
    if let prepare {
      var inputs: [Source.Item] = []
      source.forEachRow { _, row in
        for input in row { inputs.append(input) }
      }
      prepare(inputs)
    }
    var items: [Item] = []
    source.forEachRow { path, input in
      for item in makeRow(at: path, from: input) { items.append(item) }
    }
    source.observeRows { [stale] path in stale.paths.insert(path) }
    return items
  }

  var hasStaleRows: Bool { !stale.paths.isEmpty }

  func remakeStaleRows() {
    let paths = stale.paths.sorted()
    stale.paths = []
    prepare?(paths.flatMap(source.row))
    for path in paths {
      let input = source.row(at: path)
      let made = input.isEmpty ? [] : makeRow(at: path, from: input)
      update(at: path) { old in
        made.indices.map { old[safe: $0]?.isEquivalent(to: made[$0]) == true ? old[$0] : made[$0] }
      }
    }
  }

  private func makeRow(at path: WorkspacePath, from input: ArraySlice<Source.Item>) -> [Item] {
    // The job must also end with its input, or each edit would leave one behind.
    let (row, reads) = tracker.run(on: source.signal(ofRow: path)) { make(path, input) }
    if !reads.isEmpty { tracker.keep(Job(reads: reads) { [stale] in stale.paths.insert(path) }) }
    return row
  }
}

private final class MergedTable<Item: Located>: Table<Item>, Stage {
  private let parts: [Table<Item>]
  private let stale = StaleRows()

  init(_ parts: [Table<Item>], _ tracker: Tracker) {
    self.parts = parts
    super.init(tracker) { [] }
    tracker.add(self)
  }

  override func makeInitialItems() -> [Item] {
    for part in parts { part.observeRows { [stale] path in stale.paths.insert(path) } }
    return parts.flatMap { $0.items }.sorted(byPath: { $0.path })
  }

  var hasStaleRows: Bool { !stale.paths.isEmpty }

  func remakeStaleRows() {
    let paths = stale.paths.sorted()
    stale.paths = []
    for path in paths {
      update(at: path) { _ in parts.flatMap { $0.row(at: path) } }
    }
  }
}
