import Dispatch

/// Lets one thread at a time run a piece of code. A thread that holds it must not ask for it again.
package struct Lock: Sendable {
  private let semaphore = DispatchSemaphore(value: 1)

  package init() {}

  package func holding<Result>(_ body: () -> Result) -> Result {
    semaphore.wait()
    defer { semaphore.signal() }
    return body()
  }
}
