#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

package enum FileType: Sendable {
  case file, folder, link, other

  init(mode: mode_t) {
    switch mode & S_IFMT {
    case S_IFREG: self = .file
    case S_IFDIR: self = .folder
    case S_IFLNK: self = .link
    default: self = .other
    }
  }
}

/// Tells one state of a file from another without reading it. The change time catches a restored older file too.
package struct Stamp: Equatable, Sendable {
  /// The longest tick of a clock that counts whole seconds, as FAT's does, and of any finer one.
  private static let coarseTick = 2 * nanosecondsPerSecond
  private static let fineTick = 20 * nanosecondsPerMillisecond

  package let type: FileType
  package let size: Int
  package let modified: Int
  package let changed: Int
  package let inode: UInt64

  /// False while the file system's clock may still be on the tick of the last write: another would leave no trace.
  package var isSettled: Bool {
    let age = System.wallClockNanoseconds &- changed
    let tick = changed.isMultiple(of: nanosecondsPerSecond) ? Self.coarseTick : Self.fineTick
    // A time in the future would otherwise never settle.
    return age < 0 || age > tick
  }
}

extension Stamp {
  /// For what git has stored, which never changes. `identity` tells one content from another.
  package init(unchanging type: FileType, identity: UInt64 = 0) {
    self.init(type: type, size: 0, modified: 0, changed: 0, inode: identity)
  }

  init(_ status: stat) {
    type = FileType(mode: status.st_mode)
    size = Int(status.st_size)
    inode = UInt64(status.st_ino)
    #if canImport(Darwin)
      modified = status.st_mtimespec.nanoseconds
      changed = status.st_ctimespec.nanoseconds
    #else
      modified = status.st_mtim.nanoseconds
      changed = status.st_ctim.nanoseconds
    #endif
  }
}
