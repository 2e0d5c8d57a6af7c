import Basics
import Platform

/// Git's index on the disk, which is read when it is first asked about.
final class GitIndexFile: TrackedFileSource {
  private static let sha1Size = 20
  private static let sha256Size = 32

  private let file: AbsolutePath
  private let hashSize: Int
  private let ignoresCase: Bool
  private var loaded: TrackedFiles?
  private var stamp: Stamp?
  private(set) var failure: String?

  init(in gitFolder: AbsolutePath, usesSHA256: Bool, ignoresCase: Bool) {
    file = gitFolder.appendingPath("index")
    hashSize = usesSHA256 ? Self.sha256Size : Self.sha1Size
    self.ignoresCase = ignoresCase
  }

  var path: AbsolutePath? { file }

  var isOutdated: Bool { loaded != nil && FileSystem.stamp(of: file, followingLink: true) != stamp }

  var tracked: TrackedFiles {
    if let loaded { return loaded }
    let tracked = TrackedFiles(ignoresCase: ignoresCase)
    loaded = tracked
    stamp = FileSystem.stamp(of: file, followingLink: true)
    // A new repository has no index.
    guard stamp != nil else { return tracked }
    do {
      var reader = try reader(of: file)
      // The few paths that a split index deletes from its shared file stay. At worst, an ignored file is read.
      if let shared = try reader.read(into: tracked) {
        reader = try self.reader(of: file.parentFolder.appendingPath("sharedindex." + shared.hash))
        _ = try reader.read(into: tracked, overrides: shared.overrides)
      }
    } catch {
      failure = (error as? SystemError)?.description ?? "it is damaged, or of an unknown version"
    }
    return tracked
  }

  private func reader(of path: AbsolutePath) throws(SystemError) -> GitIndexReader {
    GitIndexReader(try FileSystem.read(path, followingLink: true).bytes, hashSize: hashSize)
  }
}
