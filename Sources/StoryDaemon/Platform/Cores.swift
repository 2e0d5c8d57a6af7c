#if canImport(Darwin)
  import Darwin
  import Dispatch

  enum Cores {
    static let count = max(1, sysconf(_SC_NPROCESSORS_ONLN))

    static func runOnAnother(_ work: @escaping @Sendable () -> Void) {
      DispatchQueue.global(qos: .userInitiated).async(execute: work)
    }
  }
#else
  import CLinux
  import Glibc

  enum Cores {
    private final class Job {
      let work: () -> Void
      let makersCore = Int(linux_current_core())

      init(_ work: @escaping () -> Void) { self.work = work }
    }

    /// How many this process may use.
    static let count = max(1, allowed.reduce(0) { $0 + $1.nonzeroBitCount })

    private static let allowed = {
      var mask = [UInt8](repeating: 0, count: 128)
      linux_get_affinity(0, UInt(mask.count), &mask)
      return mask
    }()

    /// Does nothing if the system has no thread to give, where Dispatch would wait for one without end.
    static func runOnAnother(_ work: @escaping @Sendable () -> Void) {
      let job = Unmanaged.passRetained(Job(work))
      var thread = pthread_t()
      let start: @convention(c) (UnsafeMutableRawPointer?) -> UnsafeMutableRawPointer? = { pointer in
        guard let job = pointer.map({ Unmanaged<Job>.fromOpaque($0).takeRetainedValue() }) else { return nil }
        Cores.leave(job.makersCore)
        job.work()
        return nil
      }
      if pthread_create(&thread, nil, start, job.toOpaque()) == 0 { pthread_detach(thread) } else { job.release() }
    }

    /// Moves this thread off a core. Linux can leave a new thread beside its maker for milliseconds while others idle.
    private static func leave(_ core: Int) {
      guard core == Int(linux_current_core()), (0..<allowed.count * 8).contains(core) else { return }
      var others = allowed
      others[core / 8] &= ~(1 << (core % 8))
      for mask in [others, allowed] { linux_set_affinity(0, UInt(mask.count), mask) }
    }
  }
#endif
