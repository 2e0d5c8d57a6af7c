import Basics

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

// Writing that survives a kill or a loss of power.
extension FileSystem {
  /// Makes a new file, with the mode and the owner of `model` if that is a file, and waits until the disk has it.
  package static func createSynced(_ bytes: [UInt8], at path: AbsolutePath, like model: AbsolutePath? = nil)
    throws(SystemError)
  {
    let descriptor = try createFile(at: path, like: model)
    defer { close(descriptor) }
    try System.write(bytes, to: descriptor)
    guard fsync(descriptor) == 0 || isUnsupported(errno) else { throw SystemError() }
  }

  /// Waits until the disk has the names in a folder, and all that was synced before.
  package static func syncFolder(_ path: AbsolutePath) throws(SystemError) {
    let descriptor = open(path.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard descriptor >= 0 else { throw SystemError() }
    defer { close(descriptor) }
    #if canImport(Darwin)
      // There, `fsync` leaves the data in the drive's own cache.
      if fcntl(descriptor, F_FULLFSYNC, 0) == 0 { return }
    #endif
    guard fsync(descriptor) == 0 || isUnsupported(errno) else { throw SystemError() }
  }

  /// Runs `work` while no other process holds the folder. Nil if one does. The system ends the hold of a dead process.
  package static func holding<Value>(folder path: AbsolutePath, _ work: () throws -> Value) rethrows -> Value? {
    let descriptor = open(path.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
    guard descriptor >= 0 else { return try work() }
    defer { close(descriptor) }
    // Some network disks have no locks, which is no reason to refuse.
    if flock(descriptor, LOCK_EX | LOCK_NB) != 0, errno == EWOULDBLOCK { return nil }
    // A child that is just starting shares the descriptor, so closing it would not be enough.
    defer { _ = flock(descriptor, LOCK_UN) }
    return try work()
  }

  private static func isUnsupported(_ code: Int32) -> Bool { code == EINVAL || code == ENOTSUP }
}
