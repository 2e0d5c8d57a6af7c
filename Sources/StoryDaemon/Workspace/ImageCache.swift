import Basics
import Platform

/// Copies of images too large to inline in a hover.
///
/// An editor keeps showing what it first saw at a URI, so each state of an image gets a name of its own.
struct ImageCache {
  static let (byteLimit, fileLimit) = (128 << 20, 256)

  private let folders: [String]

  init(folders: [String]) { self.folders = folders }

  init(outside roots: [String]) {
    let home = System.environment("HOME").map { $0.appendingPath(Inotify.isAvailable ? ".cache" : "Library/Caches") }
    let bases = [System.environment("XDG_CACHE_HOME") ?? home, System.environment("TMPDIR"), "/tmp"].compactMap { $0 }
    folders = bases.filter { base in base.hasPrefix("/") && !roots.contains { base.relative(to: $0) != nil } }
      .map { $0.appendingPath("stories-lsp") }
  }

  func copy(of path: String) -> String? {
    // In a shared folder, another user could have made ours first.
    let folder = folders.first {
      (try? FileSystem.makeFolder($0, isPrivate: true)) != nil && FileSystem.isOwnFolder($0)
    }
    guard let folder, let stamp = FileSystem.stamp(of: path) else { return nil }
    let state =
      "\(path) \(stamp.inode) \(stamp.size) \(stamp.changed) \(stamp.isSettled ? 0 : System.wallClockNanoseconds)"
    let copy = folder.appendingPath(fingerprint(state.utf8) + (path.lowercased().hasSuffix("png") ? ".png" : ".jpg"))
    if FileSystem.touch(copy) { return copy }
    guard let (bytes, _) = try? FileSystem.read(path, limit: Self.byteLimit / 4) else { return nil }
    makeRoom(for: bytes.count, in: folder)
    return (try? FileSystem.write(bytes, to: copy)) == nil ? nil : copy
  }

  /// Removes the copies that were used longest ago.
  private func makeRoom(for size: Int, in folder: String) {
    let paths = ((try? FileSystem.entries(of: folder)) ?? []).map { folder.appendingPath($0.name) }
    let copies = paths.compactMap { path in FileSystem.stamp(of: path).map { (path: path, stamp: $0) } }
    var total = size
    for (index, copy) in copies.sorted(by: { $0.stamp.modified > $1.stamp.modified }).enumerated() {
      total += copy.stamp.size
      if total > Self.byteLimit || index + 1 >= Self.fileLimit { FileSystem.remove(copy.path) }
    }
  }
}
