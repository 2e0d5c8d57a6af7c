import Basics
import Platform
import Threads

/// A file that git has stored.
package struct Blob: Hashable, Sendable {
  let id: String
  /// Any folder in the checkout.
  package let repository: AbsolutePath
}

/// Reads blobs on any thread, through a pool of `git cat-file` processes.
final class Blobs: Sendable {
  private struct Reader {
    let repository: AbsolutePath
    let child: ChildProcess
  }

  /// Each takes four file descriptors, and a Mac may allow only 256.
  private static let mostReaders = 6

  private let turns = Semaphore(limit: mostReaders)
  private let idle = Guarded<[Reader]>([])
  private let firstFailure = Guarded<GitFailure?>(nil)

  func read(_ blob: Blob, limit: Int) throws(SystemError) -> [UInt8] {
    turns.wait()
    defer { turns.signal() }
    let reader = try idleOrNewReader(in: blob.repository)
    try reader.child.write(Array((blob.id + "\n").utf8))
    // After a failure, the child may be in the middle of an answer, so it is dropped.
    let bytes = try answer(of: reader, limit: limit)
    idle.use { $0.append(reader) }
    return bytes
  }

  /// Throws if git has failed to supply a blob. An index that lacks a file would give wrong answers in silence.
  func checkThatAllWereRead() throws(GitFailure) {
    if let failure = firstFailure.use({ $0 }) { throw failure }
  }

  private func idleOrNewReader(in repository: AbsolutePath) throws(SystemError) -> Reader {
    // Another repository's reader gives way, so that the pool does not grow with the number of submodules.
    let taken = idle.use { readers in
      readers.lastIndex { $0.repository == repository }.map { readers.remove(at: $0) } ?? readers.popLast()
    }
    if let taken, taken.repository == repository { return taken }
    do {
      return Reader(repository: repository, child: try Git(in: repository).start(["cat-file", "--batch"]))
    } catch {
      throw noting(error)
    }
  }

  private func noting(_ failure: GitFailure) -> SystemError {
    firstFailure.use { $0 = $0 ?? failure }
    return .other(failure.message)
  }

  /// An answer is a line `ID blob SIZE`, the bytes, and a line feed.
  private func answer(of reader: Reader, limit: Int) throws(SystemError) -> [UInt8] {
    let lineFeed = UInt8(ascii: "\n")
    var bytes: [UInt8] = []
    while !bytes.contains(lineFeed) { bytes += try more(from: reader) }
    let header = Array(bytes.prefix { $0 != lineFeed })
    guard let size = String(utf8: header).pieces(" ").last?.asNumber else {
      throw noting(GitFailure("git lacks a file of that revision; run `git fetch`"))
    }
    guard size <= limit else { throw FileSystem.tooLarge(limit) }
    bytes.removeFirst(header.count + 1)
    bytes.reserveCapacity(size + 1)
    while bytes.count <= size { bytes += try more(from: reader) }
    bytes.removeLast(bytes.count - size)
    return bytes
  }

  private func more(from reader: Reader) throws(SystemError) -> [UInt8] {
    if let bytes = reader.child.read() { return bytes }
    _ = reader.child.finish()
    throw noting(Git(in: reader.repository).failure(of: reader.child))
  }
}
