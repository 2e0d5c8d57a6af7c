import Basics
import Pictures
import Platform
import StoryProtocol
import StoryWorkspace
import Threads

/// The thumbnails that hovers show, kept on the disk between runs.
///
/// An editor keeps showing what it first saw at a URI, so each state of an image gets a name of its own.
final class ImageCache {
  /// An image whose header has been read.
  struct Original: Sendable {
    let path: AbsolutePath
    let pixels: PixelSize
    let scale: Int
  }

  static let byteLimit = 128 << 20
  static let fileLimit = 256
  /// One image must not push out all the others.
  private static let imageSizeLimit = byteLimit / 4
  /// A file up to this size goes into the hover's text, which also reaches editors that open no `file:` URI.
  private static let inlineLimit = 16 << 10

  /// The first that can be used is.
  private let folders: [AbsolutePath]
  /// By `key(of:)`.
  private var known: [String: HoverImage] = [:]

  init(folders: [AbsolutePath]) { self.folders = folders }

  /// A copy inside a workspace would be indexed.
  convenience init(outside roots: [AbsolutePath]) {
    let bases = System.cacheFolders.filter { base in !roots.contains { base.isInside($0) } }
    self.init(folders: bases.map { $0.appendingPath("stories-lsp") })
  }

  /// Those that are not kept yet are made on all cores. Nil for nil, and for one that cannot be read.
  func images(of originals: [Original?]) -> [HoverImage?] {
    if known.count > Self.fileLimit { known = [:] }
    let keyed = originals.map { $0.map { (key: Self.key(of: $0), original: $0) } }
    let missing = keyed.compactMap { $0 }.filter { !isAtHand($0.key) }
    if !missing.isEmpty { load(missing) }
    return keyed.map { $0.flatMap { known[$0.key] } }
  }

  /// It tells one state of a file from every other.
  private static func key(of original: Original) -> String {
    let stamp = FileSystem.stamp(of: original.path)
    // A stamp that proves nothing must not find an earlier copy.
    let moment = stamp?.isSettled == true ? 0 : System.wallClockNanoseconds
    let numbers = [stamp?.size ?? 0, stamp?.changed ?? 0, Int(truncatingIfNeeded: stamp?.inode ?? 0), moment]
    return fingerprint(Array(original.path.text.utf8) + numbers.withUnsafeBytes { Array($0) })
  }

  /// Another server, or the system, may have cleared the file away.
  private func isAtHand(_ key: String) -> Bool {
    guard let image = known[key] else { return false }
    return image.file.map(FileSystem.touch) ?? true
  }

  private func load(_ wanted: [(key: String, original: Original)]) {
    let folder = folders.first(where: Self.makeOwnFolder)
    let entries = folder.flatMap { try? FileSystem.entries(of: $0) } ?? []
    let stored = entries.compactMap { CachedName($0.name) }.grouped(by: \.key)
    let queue = WorkQueue(smallestBacklog: 1) { (key: String, original: Original) -> HoverImage? in
      if let folder, let name = stored[key]?.first, let image = Self.read(name, in: folder, scale: original.scale) {
        return image
      }
      return Self.make(from: original, key: key, in: folder)
    }
    queue.add(wanted)
    for (item, image) in zip(wanted, queue.finish()) { known[item.key] = image }
    if let folder { Self.removeLeastUsed(in: folder) }
  }

  private static func read(_ name: CachedName, in folder: AbsolutePath, scale: Int) -> HoverImage? {
    let file = folder.appendingPath(name.text)
    guard FileSystem.touch(file) else { return nil }
    return image(name, file: file, bytes: try? FileSystem.read(file, limit: inlineLimit).bytes, scale: scale)
  }

  private static func make(from original: Original, key: String, in folder: AbsolutePath?) -> HoverImage? {
    guard let bytes = try? FileSystem.read(original.path, limit: imageSizeLimit).bytes else { return nil }
    let rendition = HoverRendition(of: bytes, pixels: original.pixels, scale: original.scale)
    let name = CachedName(key: key, rendition)
    var file = folder?.appendingPath(name.text)
    if let path = file, (try? FileSystem.write(rendition.bytes, to: path)) == nil { file = nil }
    return image(name, file: file, bytes: rendition.bytes, scale: original.scale)
  }

  private static func image(_ name: CachedName, file: AbsolutePath?, bytes: [UInt8]?, scale: Int) -> HoverImage {
    let size = PictureSize(pixelsWide: name.pixels.width, pixelsHigh: name.pixels.height, scale: scale)
    let inlined = bytes.flatMap { $0.count <= inlineLimit ? dataURI(ofImage: $0) : nil }
    return HoverImage(inlined: inlined, file: file, size: size, isTrimmed: name.isTrimmed)
  }

  /// In a shared place, another user could have made the folder first.
  private static func makeOwnFolder(_ path: AbsolutePath) -> Bool {
    try? FileSystem.makeFolder(path, isPrivate: true)
    return FileSystem.isOwnFolder(path)
  }

  private static func removeLeastUsed(in folder: AbsolutePath) {
    let paths = ((try? FileSystem.entries(of: folder)) ?? []).map { folder.appendingPath($0.name) }
    let files = paths.compactMap { path in FileSystem.stamp(of: path).map { (path: path, stamp: $0) } }
    var totalSize = 0
    for (rank, file) in files.sorted(by: { $0.stamp.modified > $1.stamp.modified }).enumerated() {
      totalSize += min(file.stamp.size, byteLimit)
      if totalSize > byteLimit || rank >= fileLimit { FileSystem.remove(file.path) }
    }
  }
}

extension ImageCache.Original {
  /// Nil for a file that is no picture.
  init?(_ path: WorkspacePath, _ info: ImageInfo, in workspace: Analysis) {
    guard let width = info.width, let height = info.height else { return nil }
    self.init(path: workspace.absolute(path), pixels: PixelSize(width: width, height: height), scale: info.scale ?? 1)
  }
}

/// `KEY-WIDTH-HEIGHT-whole.png`: the name of a cached file says all that a hover must know of it.
private struct CachedName: Sendable {
  let key: String
  /// Of the part of the original that it shows.
  let pixels: PixelSize
  let isTrimmed: Bool
  let text: String

  init(key: String, _ rendition: HoverRendition) {
    self.key = key
    pixels = rendition.pixels
    isTrimmed = rendition.isTrimmed
    let format = ImageFormat(of: rendition.bytes) ?? .png
    text = "\(key)-\(pixels.width)-\(pixels.height)-\(isTrimmed ? "trimmed" : "whole").\(format.rawValue)"
  }

  init?(_ text: String) {
    let parts = text.fileStem.pieces("-")
    guard parts.count == 4, let width = UInt32(parts[1]), let height = UInt32(parts[2]) else { return nil }
    key = parts[0]
    pixels = PixelSize(width: Int(width), height: Int(height))
    isTrimmed = parts[3] == "trimmed"
    self.text = text
  }
}
