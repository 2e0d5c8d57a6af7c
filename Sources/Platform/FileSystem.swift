import Basics

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

package enum FileType: Sendable {
  case file, folder, link, other
}

/// Tells one state of a file from another without reading it. The change time catches a restored older file too.
package struct Stamp: Equatable, Sendable {
  package let type: FileType
  package let size: Int
  package let modified: Int
  package let changed: Int
  package let inode: UInt64

  fileprivate init(_ status: stat) {
    let types: [mode_t: FileType] = [S_IFDIR: .folder, S_IFLNK: .link]
    type = status.st_mode & S_IFMT == S_IFREG ? .file : types[status.st_mode & S_IFMT] ?? .other
    (size, inode) = (Int(status.st_size), UInt64(status.st_ino))
    #if canImport(Darwin)
      (modified, changed) = (status.st_mtimespec.nanoseconds, status.st_ctimespec.nanoseconds)
    #else
      (modified, changed) = (status.st_mtim.nanoseconds, status.st_ctim.nanoseconds)
    #endif
  }

  /// False while the file system's clock may still be on the tick of the last write: another would leave no trace.
  package var isSettled: Bool {
    let age = System.wallClockNanoseconds &- changed
    return age < 0 || age > (changed % 1_000_000_000 == 0 ? 2_000_000_000 : 20_000_000)
  }
}

/// Reading files by absolute path. Only regular files are read, so a FIFO or a device cannot block the daemon.
package enum FileSystem {
  package struct Entry {
    package let name: String
    package let type: FileType
  }

  package static func stamp(of path: String, followingLink: Bool = false) -> Stamp? {
    var status = stat()
    return (followingLink ? stat(path, &status) : lstat(path, &status)) == 0 ? Stamp(status) : nil
  }

  package static func realPath(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }

  package static func entries(of folder: String) throws(SystemError) -> [Entry] {
    guard let stream = opendir(folder) else { throw SystemError() }
    defer { closedir(stream) }
    let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    var entries: [Entry] = []
    while let entry = readdir(stream) {
      let name = String(cString: (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: UInt8.self))
      guard name != ".", name != ".." else { continue }
      let type: FileType =
        switch Int(entry.pointee.d_type) {
        case Int(DT_REG): .file
        case Int(DT_DIR): .folder
        case Int(DT_LNK): .link
        default: stamp(of: folder.appendingPath(name))?.type ?? .other
        }
      entries.append(Entry(name: name, type: type))
    }
    return entries
  }

  package static func read(_ path: String, limit: Int = 1 << 28, followingLink: Bool = false) throws(SystemError)
    -> (bytes: [UInt8], stamp: Stamp)
  {
    let (descriptor, stamp) = try openFile(path, followingLink: followingLink)
    defer { close(descriptor) }
    guard stamp.size <= limit else { throw tooLarge(limit) }
    return (try read(descriptor, count: stamp.size, at: 0), stamp)
  }

  package static func readEnds(of path: String, head: Int, tail: Int) throws(SystemError) -> (
    head: [UInt8], tail: [UInt8]
  ) {
    let (descriptor, stamp) = try openFile(path, followingLink: false)
    defer { close(descriptor) }
    let first = try read(descriptor, count: min(head, stamp.size), at: 0)
    return (first, stamp.size <= head ? first : try read(descriptor, count: tail, at: max(0, stamp.size - tail)))
  }

  package static func tooLarge(_ limit: Int) -> SystemError {
    SystemError(EFBIG, "it is larger than \(limit >> 20) MiB")
  }

  private static func openFile(_ path: String, followingLink: Bool) throws(SystemError) -> (Int32, Stamp) {
    let descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | (followingLink ? 0 : O_NOFOLLOW))
    guard descriptor >= 0 else { throw errno == ELOOP ? SystemError(ELOOP, "it is a symbolic link") : SystemError() }
    var status = stat()
    guard fstat(descriptor, &status) == 0, status.st_mode & S_IFMT == S_IFREG else {
      close(descriptor)
      throw SystemError(EINVAL, "it is not a regular file")
    }
    return (descriptor, Stamp(status))
  }

  private static func read(_ descriptor: Int32, count wanted: Int, at offset: Int) throws(SystemError) -> [UInt8] {
    var failure: SystemError?
    let bytes = [UInt8](unsafeUninitializedCapacity: wanted) { buffer, count in
      while count < wanted, failure == nil {
        let result = pread(descriptor, buffer.baseAddress.map { $0 + count }, wanted - count, off_t(offset + count))
        if result == 0 { break }
        if result > 0 { count += result } else if errno != EINTR { failure = SystemError() }
      }
    }
    if let failure { throw failure }
    return bytes
  }
}
