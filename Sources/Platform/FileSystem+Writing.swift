import Basics

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

extension FileSystem {
  /// Makes the folder and those above it.
  package static func makeFolder(_ path: AbsolutePath, isPrivate: Bool = false) throws(SystemError) {
    if stamp(of: path, followingLink: true)?.type == .folder { return }
    if !path.isRoot { try makeFolder(path.parentFolder) }
    if mkdir(path.text, isPrivate ? 0o700 : 0o777) == 0 { return }
    let failure = errno == EEXIST ? SystemError(EEXIST, "a file is in the way at \(path)") : SystemError()
    // Another thread may have made it meanwhile.
    guard stamp(of: path)?.type == .folder else { throw failure }
  }

  /// Replaces the file in one step, so that a reader never sees half of it and a link at `path` is not followed.
  package static func write(_ bytes: [UInt8], to path: AbsolutePath) throws(SystemError) {
    let draft = try writeDraft(bytes, for: path)
    do {
      try move(draft, to: path)
    } catch {
      remove(draft)
      throw error
    }
  }

  /// Whether this names what `write` leaves behind if its process is killed.
  package static func isDraft(named name: String) -> Bool { writer(ofDraft: name) != nil }

  /// Removes the drafts in a folder whose processes are gone.
  package static func removeDeadDrafts(in folder: AbsolutePath) {
    for entry in (try? entries(of: folder)) ?? [] where entry.type == .file {
      guard let process = writer(ofDraft: entry.name) else { continue }
      // In a container, each run tends to get the same process id.
      if process == System.processID || !System.isRunning(process) { remove(folder.appendingPath(entry.name)) }
    }
  }

  private static func writer(ofDraft name: String) -> Int? {
    guard let (hash, process) = name.withoutPrefix(".")?.withoutSuffix(".tmp")?.cut(atFirst: "-") else { return nil }
    return isFingerprint(hash) ? process.asNumber : nil
  }

  /// Opens a new file for writing, with the mode and the owner of `model` if that is a file.
  static func createFile(at path: AbsolutePath, like model: AbsolutePath?) throws(SystemError) -> Int32 {
    let descriptor = open(path.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0o666)
    guard descriptor >= 0 else { throw SystemError() }
    var status = stat()
    if let model, lstat(model.text, &status) == 0, FileType(mode: status.st_mode) == .file {
      // Only root may give a file away. Anyone else can still keep a group that they are in.
      if fchown(descriptor, status.st_uid, status.st_gid) != 0 { _ = fchown(descriptor, geteuid(), status.st_gid) }
      fchmod(descriptor, status.st_mode & ~S_IFMT)
    }
    return descriptor
  }

  /// Writes a hidden file beside `path`, with its permissions, and returns where.
  private static func writeDraft(_ bytes: [UInt8], for path: AbsolutePath) throws(SystemError) -> AbsolutePath {
    let draft = path.parentFolder.appendingPath(".\(fingerprint(path.text.utf8))-\(System.processID).tmp")
    let descriptor = try createFile(at: draft, like: path)
    defer { close(descriptor) }
    do {
      try System.write(bytes, to: descriptor)
    } catch {
      remove(draft)
      throw error
    }
    return draft
  }

  package static func move(_ path: AbsolutePath, to destination: AbsolutePath) throws(SystemError) {
    guard rename(path.text, destination.text) == 0 else { throw SystemError() }
  }

  package static func removeFile(_ path: AbsolutePath) throws(SystemError) {
    guard unlink(path.text) == 0 else { throw SystemError() }
  }

  /// Removes a file, or a folder that is empty.
  package static func remove(_ path: AbsolutePath) {
    if unlink(path.text) != 0 { rmdir(path.text) }
  }

  /// Marks a file as used now, and returns whether it exists.
  package static func touch(_ path: AbsolutePath) -> Bool { utimes(path.text, nil) == 0 }

  package static func setModificationTime(of path: AbsolutePath, to nanoseconds: Int) {
    let time = timespec(tv_sec: nanoseconds / nanosecondsPerSecond, tv_nsec: nanoseconds % nanosecondsPerSecond)
    utimensat(AT_FDCWD, path.text, [time, time], AT_SYMLINK_NOFOLLOW)
  }

  package static func isOwnFolder(_ path: AbsolutePath) -> Bool {
    var status = stat()
    return lstat(path.text, &status) == 0 && FileType(mode: status.st_mode) == .folder && status.st_uid == getuid()
  }
}

extension SystemError {
  /// A file cannot be moved from one disk to another.
  package var isAcrossDisks: Bool { code == EXDEV }
}
