import Basics
import Platform

/// Reads the files that git has stored. Each thread that asks gets a `git cat-file` of its own, which is used again.
final class Blobs: Sendable {
  private let git: Git
  private let idle = Guarded<[ChildProcess]>([])

  init(_ git: Git) { self.git = git }

  func read(_ id: String, limit: Int) throws(SystemError) -> [UInt8] {
    let child = try idleOrNewChild()
    try child.write(Array((id + "\n").utf8))
    // After a failure, the child may be in the middle of an answer, so it is dropped.
    let bytes = try answer(of: child, limit: limit)
    idle.use { $0.append(child) }
    return bytes
  }

  private func idleOrNewChild() throws(SystemError) -> ChildProcess {
    if let child = idle.use({ $0.popLast() }) { return child }
    do {
      return try git.start(["cat-file", "--batch"])
    } catch {
      throw .other(error.message)
    }
  }

  /// An answer is a line `ID blob SIZE`, the bytes, and a line feed.
  private func answer(of child: ChildProcess, limit: Int) throws(SystemError) -> [UInt8] {
    let lineFeed = UInt8(ascii: "\n")
    var bytes: [UInt8] = []
    while !bytes.contains(lineFeed) { bytes += try more(from: child) }
    let header = Array(bytes.prefix { $0 != lineFeed })
    guard let size = String(utf8: header).pieces(" ").last?.asNumber else {
      throw .other("git does not have it; run `git fetch`")
    }
    guard size <= limit else { throw FileSystem.tooLarge(limit) }
    bytes.removeFirst(header.count + 1)
    bytes.reserveCapacity(size + 1)
    while bytes.count <= size { bytes += try more(from: child) }
    bytes.removeLast(bytes.count - size)
    return bytes
  }

  private func more(from child: ChildProcess) throws(SystemError) -> [UInt8] {
    if let bytes = child.read() { return bytes }
    _ = child.finish()
    throw .other(git.failure(of: child).message)
  }
}
