/// A value that is computed once, by the first thread that asks for it. A `lazy var` is not thread-safe.
package final class Lazy<Value: Sendable>: Sendable {
  private enum State {
    case waiting(@Sendable () -> Value)
    case computed(Value)
  }

  private let state: Guarded<State>

  /// `compute` and what it holds are freed once it has run.
  package init(_ compute: @escaping @Sendable () -> Value) { state = Guarded(.waiting(compute)) }

  package var value: Value {
    state.use { state in
      switch state {
      case .computed(let value):
        return value
      case .waiting(let compute):
        let value = compute()
        state = .computed(value)
        return value
      }
    }
  }

  /// Computes those that are still waiting, on all cores.
  package static func computeAll(_ values: [Lazy]) {
    let queue = WorkQueue<Lazy, Void> { _ = $0.value }
    queue.add(values.filter(\.isWaiting))
    _ = queue.finish()
  }

  private var isWaiting: Bool {
    state.use { state in
      guard case .waiting = state else { return false }
      return true
    }
  }
}
