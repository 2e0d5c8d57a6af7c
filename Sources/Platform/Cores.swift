import Dispatch

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

enum Cores {
  static let count = max(1, sysconf(Int32(_SC_NPROCESSORS_ONLN)))

  static func runOnAnother(_ work: @escaping @Sendable () -> Void) {
    DispatchQueue.global(qos: .userInitiated).async(execute: work)
  }
}
