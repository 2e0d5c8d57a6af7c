import Basics
import Pictures
import Platform
import ResultBundles
import Threads

/// What an image file holds.
package enum ImageContent: Sendable {
  case bytes([UInt8])
  /// Git LFS has the bytes, whose SHA-256 this is, but has not downloaded them.
  case notDownloaded(hash: String)

  /// The same for a file and for a pointer to it.
  var hash: String {
    switch self {
    case .bytes(let bytes): sha256(bytes)
    case .notDownloaded(let hash): hash
    }
  }

  func isSame(as other: ImageContent) -> Bool {
    if case .bytes(let own) = self, case .bytes(let others) = other { return own == others }
    return hash == other.hash
  }
}

/// Reads images from the disk and from git, on any thread. A Git LFS pointer gives way to its file where that is at hand.
package final class ImageStore: Sendable {
  /// Two cores hold a pair each, and the decoder has a copy of it.
  static let sizeLimit = 32 << 20
  /// The format of pointers allows no more.
  private static let longestPointer = 1024

  let blobs = Blobs()
  private let root: AbsolutePath
  private let largeFileFolders = Guarded<[AbsolutePath: [AbsolutePath]]>([:])

  /// `root` is the checkout in which pointers on the disk are looked up.
  package init(root: AbsolutePath) { self.root = root }

  package func content(of file: StoredFile) throws(SystemError) -> ImageContent {
    switch file {
    case .disk(let path):
      return try resolved(ResultBundle.readImage(at: path, limit: Self.sizeLimit).bytes, in: root)
    case .blob(let blob):
      return try resolved(blobs.read(blob, limit: Self.sizeLimit), in: blob.repository)
    }
  }

  package func haveSameBytes(_ one: AbsolutePath, _ other: AbsolutePath) -> Bool {
    guard let first = try? content(of: .disk(one)), let second = try? content(of: .disk(other)) else { return false }
    return first.isSame(as: second)
  }

  /// Nil unless both are PNGs that decode.
  package func haveSamePixels(_ one: AbsolutePath, _ other: AbsolutePath, noise: Int) -> Bool? {
    guard case .bytes(let first)? = try? content(of: .disk(one)),
      case .bytes(let second)? = try? content(of: .disk(other)),
      let difference = try? PNGPair(before: first, after: second, noise: noise).difference()
    else { return nil }
    return difference == .noise || difference == .identical
  }

  private func resolved(_ bytes: [UInt8], in repository: AbsolutePath) throws(SystemError) -> ImageContent {
    guard let hash = Self.hash(inPointer: bytes) else { return .bytes(bytes) }
    for folder in largeFileFolders(of: repository) {
      let path = folder.appendingPath("objects/\(hash.prefix(2))/\(hash.dropFirst(2).prefix(2))/\(hash)")
      if FileSystem.stamp(of: path) != nil { return .bytes(try FileSystem.read(path, limit: Self.sizeLimit).bytes) }
    }
    return .notDownloaded(hash: hash)
  }

  private static func hash(inPointer bytes: [UInt8]) -> String? {
    guard bytes.count <= longestPointer else { return nil }
    let lines = String(utf8: decodedText(bytes) ?? []).lines
    guard lines.first?.hasPrefix("version https://git-lfs.github.com/spec/") == true else { return nil }
    return lines.compactMap { $0.withoutPrefix("oid sha256:") }.only.flatMap { $0.isObjectID ? $0 : nil }
  }

  /// Where Git LFS keeps what it has downloaded. Outside a repository there is no such folder.
  private func largeFileFolders(of repository: AbsolutePath) -> [AbsolutePath] {
    largeFileFolders.use { known in
      let found = known[repository] ?? Self.findLargeFileFolders(of: repository)
      known[repository] = found
      return found
    }
  }

  private static func findLargeFileFolders(of repository: AbsolutePath) -> [AbsolutePath] {
    func path(_ text: String, from folder: AbsolutePath) -> AbsolutePath {
      text.hasPrefix("/") ? AbsolutePath(text) : folder.appendingPath(text)
    }

    let git = Git(in: repository)
    guard let common = try? git.line(of: ["rev-parse", "--git-common-dir"]) else { return [] }
    let chosen = try? git.line(of: ["config", "--type=path", "lfs.storage"])
    return [chosen, "lfs"].compactMap { $0 }.map { path($0, from: path(common, from: repository)) }
  }
}
