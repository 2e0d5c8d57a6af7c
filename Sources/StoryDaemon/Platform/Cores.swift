#if canImport(Darwin)
  import Darwin

  enum Cores {
    static let count = max(1, sysconf(_SC_NPROCESSORS_ONLN))
    static let current = 0

    static func leave(_ core: Int) {}
  }
#else
  import CLinux
  import Glibc

  enum Cores {
    /// How many this process may use.
    static let count = max(1, allowed.reduce(0) { $0 + $1.nonzeroBitCount })

    static var current: Int { Int(linux_current_core()) }

    /// Moves this thread off a core. Linux can leave a new thread beside its maker for milliseconds while others idle.
    static func leave(_ core: Int) {
      guard core == current, (0..<allowed.count * 8).contains(core) else { return }
      var others = allowed
      others[core / 8] &= ~(1 << (core % 8))
      for mask in [others, allowed] { linux_set_affinity(0, UInt(mask.count), mask) }
    }

    private static let allowed = {
      var mask = [UInt8](repeating: 0, count: 128)
      linux_get_affinity(0, UInt(mask.count), &mask)
      return mask
    }()
  }
#endif
