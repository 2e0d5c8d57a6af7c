import Basics

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

extension FileSystem {
  /// Makes the folder and those above it.
  package static func makeFolder(_ path: String, isPrivate: Bool = false) throws(SystemError) {
    if stamp(of: path, followingLink: true)?.type == .folder { return }
    if !path.parentFolder.isEmpty { try makeFolder(path.parentFolder) }
    if mkdir(path, isPrivate ? 0o700 : 0o777) == 0 { return }
    let failure = errno == EEXIST ? SystemError(EEXIST, "a file is in the way at \(path)") : SystemError()
    // Another thread may have made it meanwhile.
    guard stamp(of: path)?.type == .folder else { throw failure }
  }

  /// Replaces the file in one step, so that a reader never sees half of it and a link at `path` is not followed.
  package static func write(_ bytes: [UInt8], to path: String) throws(SystemError) {
    let draft = try writeDraft(bytes, for: path)
    do {
      try move(draft, to: path)
    } catch {
      remove(draft)
      throw error
    }
  }

  /// Writes a hidden file beside `path`, with its permissions, and returns where.
  package static func writeDraft(_ bytes: [UInt8], for path: String) throws(SystemError) -> String {
    let draft = path.parentFolder + "/.\(fingerprint(path.utf8))-\(System.processID).tmp"
    let descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw SystemError() }
    defer { close(descriptor) }
    var status = stat()
    if lstat(path, &status) == 0, status.st_mode & S_IFMT == S_IFREG { fchmod(descriptor, status.st_mode & 0o777) }
    do {
      try System.write(bytes, to: descriptor)
    } catch {
      remove(draft)
      throw error
    }
    return draft
  }

  package static func move(_ path: String, to destination: String) throws(SystemError) {
    guard rename(path, destination) == 0 else { throw SystemError() }
  }

  /// Removes a file, or a folder that is empty.
  package static func remove(_ path: String) { if unlink(path) != 0 { rmdir(path) } }

  package static func touch(_ path: String) -> Bool { utimes(path, nil) == 0 }

  package static func isOwnFolder(_ path: String) -> Bool {
    var status = stat()
    return lstat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR && status.st_uid == getuid()
  }
}
