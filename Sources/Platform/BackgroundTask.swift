import Threads

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// What long work on another thread shares with the loop that started it.
package final class BackgroundTask: Sendable {
  package struct Progress: Equatable, Sendable {
    package let done: Int
    package let total: Int

    package var percentage: Int { done * 100 / max(total, 1) }
  }

  package struct Cancelled: Error {}

  private struct State {
    var isCancelled = false
    var progress: Progress?
  }

  private let state = Guarded(State())
  private let signals: Pipe

  package init() throws(SystemError) { signals = try Pipe() }

  deinit {
    close(signals.readEnd)
    close(signals.writeEnd)
  }

  // MARK: For the loop

  /// Becomes readable when there is progress, and when the work has ended.
  package var descriptor: Int32 { signals.readEnd }

  package func start(_ work: @escaping @Sendable () -> Void) throws(SystemError) {
    do {
      try Cores.runOnAnother { [self] in
        work()
        signal()
      }
    } catch {
      throw SystemError(error.code)
    }
  }

  package func cancel() { state.use { $0.isCancelled = true } }

  /// The latest progress, if there was a signal since the last call.
  package func takeProgress() -> Progress? {
    guard !System.wait(for: [descriptor], until: System.now).isEmpty else { return nil }
    _ = System.read(from: descriptor)
    return state.use { $0.progress }
  }

  // MARK: For the work

  package var isCancelled: Bool { state.use { $0.isCancelled } }

  package func stopIfCancelled() throws(Cancelled) {
    if isCancelled { throw Cancelled() }
  }

  /// Only a new percentage is signalled, so the pipe never fills.
  package func report(done: Int, total: Int) {
    let progress = Progress(done: done, total: total)
    let isNews = state.use { state in
      defer { state.progress = progress }
      return state.progress?.percentage != progress.percentage
    }
    if isNews { signal() }
  }

  private func signal() { try? System.write([0], to: signals.writeEnd) }
}
