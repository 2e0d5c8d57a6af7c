#if canImport(Glibc)
  import CLinux
  import Glibc
#endif

package enum Heap {
  /// Trades a few megabytes for fewer page faults. A server would keep them, so it does without.
  package static func prepareForShortRun() {
    #if canImport(Glibc)
      let (size, hugePage) = (16 << 20, 2 << 20)
      let (trimThreshold, topPad, mmapThreshold): (Int32, Int32, Int32) = (-1, -2, -3)
      for option in [trimThreshold, topPad, mmapThreshold] { linux_set_malloc_option(option, Int32(size)) }
      // The padded heap grows with the next large request, and its new part may then use huge pages.
      guard let probe = malloc(hugePage) else { return }
      madvise(probe + (hugePage - Int(bitPattern: probe) % hugePage), size - hugePage, MADV_HUGEPAGE)
      free(probe)
    #endif
  }
}
