/// A cache. Each value is computed when first asked for, and invalidated when something that it read changes.
package final class Memo<Key: Hashable, Value> {
  /// Jobs hold this in place of the memo, which the tracker would otherwise keep alive.
  private final class Storage {
    var values: [Key: Value] = [:]
  }

  private let tracker: Tracker
  private let storage = Storage()

  package init(_ tracker: Tracker) { self.tracker = tracker }

  /// `make` is a job, and must be the same for a key each time.
  package func value(for key: Key, make: () -> Value) -> Value {
    tracker.noteRead(Signal(.value, of: key, in: self))
    if let known = storage.values[key] { return known }
    let (value, reads) = tracker.run(make)
    storage.values.updateValue(value, forKey: key)
    let job = Job(reads: reads, result: Signal(.value, of: key, in: self)) { [storage] in
      storage.values.removeValue(forKey: key)
    }
    tracker.keep(job)
    return value
  }
}

/// A memo of one value.
package struct SingleMemo<Value> {
  private let memo: Memo<Int, Value>

  package init(_ tracker: Tracker) { memo = Memo(tracker) }

  package func value(_ make: () -> Value) -> Value { memo.value(for: 0, make: make) }
}

/// Lets jobs depend on values that are kept in no table. Their owner reports each read and each change.
package final class Inputs<Key: Hashable> {
  private let tracker: Tracker

  package init(_ tracker: Tracker) { self.tracker = tracker }

  package func noteRead(of key: Key) { tracker.noteRead(Signal(.value, of: key, in: self)) }

  package func noteChange(of key: Key) { tracker.noteChange(Signal(.value, of: key, in: self)) }
}
