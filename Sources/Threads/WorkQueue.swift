import Dispatch

/// Transforms items on worker threads from the moment that they are added. Its owner joins in when it wants the results.
///
/// `lock` guards all that can change.
package final class WorkQueue<Item: Sendable, Value: Sendable>: @unchecked Sendable {
  private struct Batch {
    let number: Int
    let items: [Item]
    let lastIndex: Int
  }

  /// Fewer waiting items do not pay for a thread, or for a turn at the lock, so they are taken this many at a time.
  private let smallestBacklog: Int
  private let transform: @Sendable (Item) -> Value
  private let lock = Lock()
  /// The items under way. The owner never waits for a helper to start, since the system may have no thread to give.
  private let underWay = DispatchGroup()
  private var items: [Item] = []
  /// The results of each batch that was taken, in order. Empty while it is under way.
  private var batches: [[Value]] = []
  private var taken = 0
  private var idleCores = Cores.count - 1

  /// The usual backlog suits items as small as a source file.
  package init(smallestBacklog: Int = 8, _ transform: @escaping @Sendable (Item) -> Value) {
    self.smallestBacklog = smallestBacklog
    self.transform = transform
  }

  package func add(_ new: [Item]) {
    guard !new.isEmpty else { return }
    let wanted = lock.holding {
      items += new
      let wanted = min(idleCores, (items.count - taken) / smallestBacklog)
      idleCores -= wanted
      return wanted
    }
    for _ in 0..<wanted {
      // Without a thread, the owner does the work.
      try? Cores.runOnAnother { [self] in
        while step(isHelper: true) != nil {}
      }
    }
  }

  /// The results in the order of their items. `progress` is called on this thread, with how many are done or under way.
  package func finish(progress: (Int) -> Void = { _ in }) -> [Value] {
    while let index = step(isHelper: false) { progress(index) }
    underWay.wait()
    return lock.holding {
      var results: [Value] = []
      results.reserveCapacity(items.count)
      for batch in batches { results += batch }
      items = []
      batches = []
      taken = 0
      return results
    }
  }

  /// Transforms the next batch and returns the index of its last item, or nil if none is left.
  private func step(isHelper: Bool) -> Int? {
    guard let batch = takeBatch(isHelper: isHelper) else { return nil }
    let values = batch.items.map(transform)
    lock.holding { batches[batch.number] = values }
    underWay.leave()
    return batch.lastIndex
  }

  private func takeBatch(isHelper: Bool) -> Batch? {
    lock.holding {
      guard taken < items.count else {
        if isHelper { idleCores += 1 }
        return nil
      }
      let range = taken..<min(taken + smallestBacklog, items.count)
      taken = range.upperBound
      batches.append([])
      underWay.enter()
      return Batch(number: batches.count - 1, items: Array(items[range]), lastIndex: range.upperBound - 1)
    }
  }
}
