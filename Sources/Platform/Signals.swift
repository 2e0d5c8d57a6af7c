import Threads

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Puts off Ctrl-C and its like, for work that must not stop halfway.
///
/// A signal mask would cover one thread only, so the signals are caught and raised again afterwards.
package enum Signals {
  private typealias Handler = @convention(c) (Int32) -> Void

  private static let stopping = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
  /// Guards `holders` and `earlierHandlers`.
  private static let lock = Lock()
  nonisolated(unsafe) private static var holders = 0
  nonisolated(unsafe) private static var earlierHandlers: [Handler?] = []
  nonisolated(unsafe) private static var caught: Int32 = 0

  package static func held<Value>(during work: () throws -> Value) rethrows -> Value {
    lock.holding(hold)
    defer { lock.holding(release) }
    return try work()
  }

  private static func hold() {
    holders += 1
    guard holders == 1 else { return }
    caught = 0
    let note: Handler = { Signals.caught = $0 }
    earlierHandlers = stopping.map { signal($0, note) }
  }

  private static func release() {
    holders -= 1
    guard holders == 0 else { return }
    for (number, handler) in zip(stopping, earlierHandlers) { signal(number, handler) }
    if caught != 0 { kill(getpid(), caught) }
  }
}
