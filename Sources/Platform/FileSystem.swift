import Basics

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Reading files by absolute path. Only regular files are read, so a FIFO or a device cannot block the daemon.
package enum FileSystem {
  package struct Entry {
    package let name: String
    package let type: FileType
    /// If not, `name` has U+FFFD in places, and no file answers to it.
    package var isNameUTF8 = true
  }

  package struct Contents {
    package let bytes: [UInt8]
    package let stamp: Stamp
  }

  /// The first and the last bytes of a file.
  package struct Ends {
    package let head: [UInt8]
    package let tail: [UInt8]
  }

  /// No file that is read whole comes near this size.
  package static let sizeLimit = 256 << 20

  package static func stamp(of path: AbsolutePath, followingLink: Bool = false) -> Stamp? {
    var status = stat()
    let result = followingLink ? stat(path.text, &status) : lstat(path.text, &status)
    return result == 0 ? Stamp(status) : nil
  }

  package static func realPath(_ path: AbsolutePath) -> AbsolutePath? {
    guard let resolved = realpath(path.text, nil) else { return nil }
    defer { free(resolved) }
    return AbsolutePath(String(cString: resolved))
  }

  package static func entries(of folder: AbsolutePath) throws(SystemError) -> [Entry] {
    guard let stream = opendir(folder.text) else { throw SystemError() }
    defer { closedir(stream) }
    let nameOffset = MemoryLayout<dirent>.offset(of: \.d_name) ?? 0
    var entries: [Entry] = []
    while let entry = readdir(stream) {
      let spelling = (UnsafeRawPointer(entry) + nameOffset).assumingMemoryBound(to: CChar.self)
      let exactName = String(validatingCString: spelling)
      let name = exactName ?? String(cString: spelling)
      guard name != ".", name != ".." else { continue }
      let type: FileType =
        switch Int(entry.pointee.d_type) {
        case Int(DT_REG): .file
        case Int(DT_DIR): .folder
        case Int(DT_LNK): .link
        default: stamp(of: folder.appendingPath(name))?.type ?? .other
        }
      entries.append(Entry(name: name, type: type, isNameUTF8: exactName != nil))
    }
    return entries
  }

  package static func read(_ path: AbsolutePath, limit: Int = sizeLimit, followingLink: Bool = false)
    throws(SystemError)
    -> Contents
  {
    let (descriptor, stamp) = try openFile(path, followingLink: followingLink)
    defer { close(descriptor) }
    guard stamp.size <= limit else { throw tooLarge(limit) }
    return Contents(bytes: try read(descriptor, count: stamp.size, at: 0), stamp: stamp)
  }

  package static func readEnds(of path: AbsolutePath, head: Int, tail: Int) throws(SystemError) -> Ends {
    let (descriptor, stamp) = try openFile(path, followingLink: false)
    defer { close(descriptor) }
    let first = try read(descriptor, count: min(head, stamp.size), at: 0)
    guard stamp.size > head else { return Ends(head: first, tail: first) }
    return Ends(head: first, tail: try read(descriptor, count: tail, at: max(0, stamp.size - tail)))
  }

  package static var notText: SystemError {
    SystemError(EILSEQ, "it has a NUL byte, so it is binary, or UTF-16 with no byte order mark")
  }

  /// For a limit on what files hold.
  package static func tooMuch(_ cause: String) -> SystemError { SystemError(EFBIG, cause) }

  package static func tooLarge(_ limit: Int) -> SystemError {
    SystemError(EFBIG, "it is larger than \(limit >> 20) MiB")
  }

  private static func openFile(_ path: AbsolutePath, followingLink: Bool) throws(SystemError) -> (Int32, Stamp) {
    let descriptor = open(path.text, O_RDONLY | O_NONBLOCK | O_CLOEXEC | (followingLink ? 0 : O_NOFOLLOW))
    guard descriptor >= 0 else { throw errno == ELOOP ? SystemError(ELOOP, "it is a symbolic link") : SystemError() }
    var status = stat()
    guard fstat(descriptor, &status) == 0, FileType(mode: status.st_mode) == .file else {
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
        if result > 0 {
          count += result
        } else if errno != EINTR {
          failure = SystemError()
        }
      }
    }
    if let failure { throw failure }
    return bytes
  }
}

// For sources of files other than the disk.

extension FileSystem.Entry {
  package init(_ type: FileType, named name: String) { self.init(name: name, type: type) }
}

extension FileSystem.Contents {
  package init(unchanging bytes: [UInt8], stamp: Stamp = Stamp(unchanging: .file)) {
    self.init(bytes: bytes, stamp: stamp)
  }
}

extension FileSystem.Ends {
  package init(of bytes: [UInt8], head: Int, tail: Int) {
    self.init(head: Array(bytes.prefix(head)), tail: Array(bytes.suffix(tail)))
  }
}
