#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

package enum Cores {
  /// The system had no thread to give.
  package struct Refusal: Error {
    /// As `errno` would have it.
    package let code: Int32
  }

  static let count = max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN)))
  /// As large as the main thread's. On a Mac, other threads get a sixteenth of that.
  private static let stackSize = 8 << 20

  private final class Work {
    let run: @Sendable () -> Void

    init(_ run: @escaping @Sendable () -> Void) { self.run = run }
  }

  /// Starts a thread. Dispatch's pool is no option: on Linux it traps when the process has no file descriptor left.
  package static func runOnAnother(_ work: @escaping @Sendable () -> Void) throws(Refusal) {
    #if canImport(Darwin)
      var thread: pthread_t?
    #else
      var thread = pthread_t()
    #endif
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
    pthread_attr_setstacksize(&attributes, stackSize)
    let boxed = Unmanaged.passRetained(Work(work))
    let code = pthread_create(&thread, &attributes, { Cores.run(boxed: $0) }, boxed.toOpaque())
    guard code != 0 else { return }
    boxed.release()
    throw Refusal(code: code)
  }

  private static func run(boxed: UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? {
    if let boxed { Unmanaged<Work>.fromOpaque(boxed).takeRetainedValue().run() }
    return nil
  }
}
