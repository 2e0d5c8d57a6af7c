import Basics

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Linux's notices of changes in folders. Elsewhere it cannot be made.
package final class Inotify {
  package enum Notices {
    /// These may have changed.
    case paths(Set<AbsolutePath>)
    /// The queue ran over, so anything may have changed.
    case lost
  }

  /// A folder that never stops changing must not starve the requests.
  private static let mostReadsPerDrain = 64

  package let descriptor: Int32
  /// A watch follows the inode, so a moved folder keeps its number and gets a new path.
  private var folders: [Int32: AbsolutePath] = [:]
  private var renewed: Set<Int32> = []

  deinit { close(descriptor) }

  #if os(Linux)
    package static let isAvailable = true

    package init() throws(SystemError) {
      let descriptor = inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC))
      guard descriptor >= 0 else { throw SystemError(errno, "the limit `fs.inotify.max_user_instances` is reached") }
      self.descriptor = descriptor
    }

    package func watch(_ folder: AbsolutePath, withContent: Bool) throws(SystemError) {
      let content = withContent ? IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE : 0
      let names = IN_CREATE | IN_DELETE | IN_MOVED_FROM | IN_MOVED_TO | IN_DELETE_SELF | IN_MOVE_SELF
      let watch = inotify_add_watch(descriptor, folder.text, UInt32(content | names | IN_ONLYDIR | IN_MASK_ADD))
      guard watch >= 0 else {
        // Any other failure also keeps the folder from being listed, which is reported.
        guard errno == ENOSPC || errno == ENOMEM else { return }
        throw SystemError(errno, "the limit `fs.inotify.max_user_watches` is reached")
      }
      if renewed.insert(watch).inserted { folders[watch] = folder }
    }

    package func startRenewing() { renewed = [] }

    /// Ends the watches that `watch` has not renewed since `startRenewing`.
    package func dropOthers() {
      for watch in folders.keys where !renewed.contains(watch) {
        inotify_rm_watch(descriptor, watch)
        folders[watch] = nil
      }
    }

    package func drain() -> Notices {
      var paths: Set<AbsolutePath> = []
      var hasOverflowed = false
      let headerSize = MemoryLayout<inotify_event>.size
      for _ in 0..<Self.mostReadsPerDrain {
        guard let bytes = System.read(from: descriptor), !bytes.isEmpty else { break }
        var offset = 0
        while offset + headerSize <= bytes.count {
          let event = bytes.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
          let name = bytes.dropFirst(offset + headerSize).prefix(Int(event.len)).prefix { $0 != 0 }
          offset += headerSize + Int(event.len)
          if event.mask & UInt32(IN_Q_OVERFLOW) != 0 { hasOverflowed = true }
          if let folder = folders[event.wd] { paths.insert(folder.appendingPath(String(utf8: name))) }
          if event.mask & UInt32(IN_IGNORED) != 0 { folders[event.wd] = nil }
        }
      }
      return hasOverflowed ? .lost : .paths(paths)
    }
  #else
    package static let isAvailable = false

    package init() throws(SystemError) { throw SystemError(ENOSYS) }
    package func watch(_ folder: AbsolutePath, withContent: Bool) throws(SystemError) {}
    package func startRenewing() {}
    package func dropOthers() {}
    package func drain() -> Notices { .paths([]) }
  #endif
}
