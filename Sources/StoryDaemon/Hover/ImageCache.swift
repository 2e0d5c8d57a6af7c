import Basics
import Platform

/// Copies of images too large to inline in a hover.
///
/// An editor keeps showing what it first saw at a URI, so each state of an image gets a name of its own.
struct ImageCache {
  private struct Copy {
    let path: AbsolutePath
    let stamp: Stamp
  }

  static let byteLimit = 128 << 20
  static let fileLimit = 256
  /// One image must not push out all the others.
  private static let imageSizeLimit = byteLimit / 4

  /// The first that can be used is.
  private let folders: [AbsolutePath]

  init(folders: [AbsolutePath]) { self.folders = folders }

  /// A copy inside a workspace would be indexed.
  init(outside roots: [AbsolutePath]) {
    let bases = System.cacheFolders.filter { base in !roots.contains { base.isInside($0) } }
    folders = bases.map { $0.appendingPath("stories-lsp") }
  }

  func copy(of path: AbsolutePath) -> AbsolutePath? {
    guard let folder = folders.first(where: Self.makeOwnFolder), let stamp = FileSystem.stamp(of: path) else {
      return nil
    }
    let copy = folder.appendingPath(Self.name(forCopyOf: path, stamp))
    if FileSystem.touch(copy) { return copy }
    do {
      let bytes = try FileSystem.read(path, limit: Self.imageSizeLimit).bytes
      makeRoom(for: bytes.count, in: folder)
      try FileSystem.write(bytes, to: copy)
      return copy
    } catch {
      return nil
    }
  }

  /// In a shared place, another user could have made the folder first.
  private static func makeOwnFolder(_ path: AbsolutePath) -> Bool {
    try? FileSystem.makeFolder(path, isPrivate: true)
    return FileSystem.isOwnFolder(path)
  }

  private static func name(forCopyOf path: AbsolutePath, _ stamp: Stamp) -> String {
    // A stamp that proves nothing must not find an earlier copy.
    let moment = stamp.isSettled ? 0 : System.wallClockNanoseconds
    let state = "\(path) \(stamp.inode) \(stamp.size) \(stamp.changed) \(moment)"
    return fingerprint(state.utf8) + (path.fileExtension.lowercased() == "png" ? ".png" : ".jpg")
  }

  /// Removes the copies that were used longest ago.
  private func makeRoom(for size: Int, in folder: AbsolutePath) {
    let entries = (try? FileSystem.entries(of: folder)) ?? []
    let paths = entries.map { folder.appendingPath($0.name) }
    let copies = paths.compactMap { path in FileSystem.stamp(of: path).map { Copy(path: path, stamp: $0) } }
    var totalSize = size
    var count = 1
    for copy in copies.sorted(by: { $0.stamp.modified > $1.stamp.modified }) {
      totalSize += min(copy.stamp.size, Self.byteLimit)
      count += 1
      if totalSize > Self.byteLimit || count > Self.fileLimit { FileSystem.remove(copy.path) }
    }
  }
}
