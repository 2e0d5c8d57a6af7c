import Dispatch

/// Transforms items on the other cores from the moment that they are added. Its owner joins in when it wants the results.
///
/// `lock` guards all that can change.
package final class WorkQueue<Item: Sendable, Value: Sendable>: @unchecked Sendable {
  /// Fewer waiting items do not pay for a thread.
  private let smallestBacklog: Int
  private let transform: @Sendable (Item) -> Value
  private let lock = Lock()
  /// The items under way. The owner never waits for a helper to start, since the system may have no thread to give.
  private let underWay = DispatchGroup()
  private var items: [Item] = []
  private var values: [Value?] = []
  private var taken = 0
  private var idleCores = Cores.count - 1

  /// The usual backlog suits items as small as a source file.
  package init(smallestBacklog: Int = 8, _ transform: @escaping @Sendable (Item) -> Value) {
    self.smallestBacklog = smallestBacklog
    self.transform = transform
  }

  package func add(_ new: [Item]) {
    let wanted = lock.holding {
      items += new
      values += repeatElement(nil, count: new.count)
      let wanted = min(idleCores, (items.count - taken) / smallestBacklog)
      idleCores -= wanted
      return wanted
    }
    for _ in 0..<wanted {
      Cores.runOnAnother { [self] in
        while step(isHelper: true) != nil {}
      }
    }
  }

  /// The results in the order of their items. `progress` is called on this thread, with how many are done or under way.
  package func finish(progress: (Int) -> Void = { _ in }) -> [Value] {
    while let index = step(isHelper: false) { progress(index) }
    underWay.wait()
    return lock.holding {
      let results = values.compactMap { $0 }
      items = []
      values = []
      taken = 0
      return results
    }
  }

  /// Transforms the next item and returns its index, or nil if none is left.
  private func step(isHelper: Bool) -> Int? {
    let next = lock.holding { () -> (index: Int, item: Item)? in
      guard taken < items.count else {
        if isHelper { idleCores += 1 }
        return nil
      }
      taken += 1
      underWay.enter()
      return (taken - 1, items[taken - 1])
    }
    guard let (index, item) = next else { return nil }
    let value = transform(item)
    lock.holding { values[index] = value }
    underWay.leave()
    return index
  }
}
