import Dispatch

/// Lets a limited number of threads run a piece of code at once.
package struct Semaphore: Sendable {
  private let semaphore: DispatchSemaphore

  package init(limit: Int) { semaphore = DispatchSemaphore(value: limit) }

  package func wait() { semaphore.wait() }

  package func signal() { semaphore.signal() }
}
