#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A mutex. A thread that holds it must not ask for it again. The standard library's needs macOS 15.
package final class Lock: @unchecked Sendable {
  /// It must never move in memory.
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)

  package init() { pthread_mutex_init(mutex, nil) }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  package func holding<Result>(_ body: () -> Result) -> Result {
    lock()
    defer { unlock() }
    return body()
  }

  package func lock() { pthread_mutex_lock(mutex) }

  package func unlock() { pthread_mutex_unlock(mutex) }
}
