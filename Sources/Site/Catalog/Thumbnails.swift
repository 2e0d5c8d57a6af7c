import Basics
import Pictures
import Platform
import StoryProtocol
import Threads

/// The trimmed and shrunk copies of a catalog's images. An image that has not changed keeps the one that it has.
struct Thumbnails {
  private struct Source: Sendable {
    let path: String
    let original: AbsolutePath
    let scale: Int
  }

  private struct Outcome: Sendable {
    let path: String
    let record: ThumbnailRecord
    /// Nil if there is nothing to write.
    let png: [UInt8]?
  }

  /// Raise it when the same image would get another thumbnail, so that earlier ones are made again.
  private static let recipe = 1
  /// Pixels for each CSS pixel, to be sharp on most displays.
  private static let density = 2

  /// By the image's path. An image that cannot be decoded, such as a JPEG, has none.
  private(set) var records: [String: ThumbnailRecord] = [:]
  private(set) var files: [SitePath: OutputFolder.Content] = [:]

  /// `earlier` is what the catalog in `folder` has, by the image's path.
  init(
    of snapshots: [SnapshotInfo], root: AbsolutePath, folder: AbsolutePath, earlier: [String: ThumbnailRecord],
    progress: ProgressHandler
  ) {
    var seen = Set<String>()
    let drawable = snapshots.filter { $0.image?.state == .ok && !$0.isHEIC && seen.insert($0.path).inserted }
    let sources = drawable.map {
      Source(path: $0.path, original: root.appendingPath($0.path), scale: $0.image?.scale ?? 1)
    }
    let bySource = Dictionary(earlier.values.map { ($0.source, $0) }) { first, _ in first }
    let queue = WorkQueue(smallestBacklog: 1) { (image: Source) in Self.run(image, folder: folder, earlier: bySource) }
    queue.add(sources)
    let outcomes = queue.finish { progress($0, sources.count) }
    for case let outcome? in outcomes { add(outcome.record, for: outcome.path, png: outcome.png) }
  }

  /// Without `png`, the file stays as an earlier run wrote it.
  mutating func add(_ record: ThumbnailRecord, for path: String, png: [UInt8]? = nil) {
    records[path] = record
    guard let file = record.file else { return }
    files[file] = png.map(OutputFolder.Content.bytes) ?? files[file] ?? .kept
  }

  private static func run(_ image: Source, folder: AbsolutePath, earlier: [String: ThumbnailRecord]) -> Outcome? {
    guard let original = try? FileSystem.read(image.original).bytes else { return nil }
    let source = "\(fingerprint(original))-\(image.scale)x-\(recipe)"
    if let known = earlier[source], isIntact(known, in: folder) {
      return Outcome(path: image.path, record: known, png: nil)
    }
    let made = try? Thumbnail(of: original, scale: image.scale) { size in
      DisplaySize(pixelWidth: size.width, pixelHeight: size.height, scale: image.scale).width * density
    }
    guard let made else { return nil }
    let record = ThumbnailRecord(
      source: source, file: made.png.map(ThumbnailRecord.file), width: made.shown.size.width,
      height: made.shown.size.height, isTrimmed: made.isTrimmed, sourceBytes: original.count)
    return Outcome(path: image.path, record: record, png: made.png)
  }

  private static func isIntact(_ record: ThumbnailRecord, in folder: AbsolutePath) -> Bool {
    guard let file = record.file else { return true }
    guard let png = try? FileSystem.read(folder.appendingPath(file)).bytes else { return false }
    return ThumbnailRecord.file(for: png) == file
  }
}
