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
      // The few paths that a split index deletes from its shared file stay. At worst, an ignored file is read.
      if let hash = try read(file, into: tracked) {
        _ = try read(file.parentFolder.appendingPath("sharedindex." + hash), into: tracked)
      }
    } catch {
      failure = (error as? SystemError)?.description ?? "it is damaged, or of an unknown version"
    }
    return tracked
  }

  private func read(_ path: AbsolutePath, into tracked: TrackedFiles) throws -> String? {
    var reader = GitIndexReader(try FileSystem.read(path, followingLink: true).bytes, hashSize: hashSize)
    return try reader.read(into: tracked)
  }
}
