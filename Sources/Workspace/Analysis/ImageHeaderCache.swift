import Basics
import Platform
import SourceModel
import StoryIndex

/// What the first and last bytes of images say. An image is opened only when an answer needs its size or its state.
final class ImageHeaderCache {
  private struct Entry {
    let stamp: Stamp
    let header: ImageHeader
  }

  /// Enough for the end mark of any format.
  private static let tailLength = 16

  private var entries: [WorkspacePath: Entry] = [:]

  func invalidate(_ path: WorkspacePath, _ kind: FileKind) {
    // A first walk comes here for every file, and need not hash their paths.
    if !entries.isEmpty { entries[path] = nil }
  }

  func header(of path: WorkspacePath, in files: FileTable) -> ImageHeader {
    let stamp = files.source.stamp(of: path)
    if let known = entries[path], known.stamp == stamp { return known.header }
    let header = Self.readHeader(of: path, size: stamp?.size, in: files.source)
    guard let stamp else {
      // If the file comes back before a walk has missed it, that walk must take it for changed.
      files.noteRead(path, as: .unsettled)
      return header
    }
    if stamp.isSettled { entries[path] = Entry(stamp: stamp, header: header) }
    files.noteRead(path, as: FileTable.State(stamp))
    return header
  }

  private static func readHeader(of path: WorkspacePath, size: Int?, in source: any FileSource) -> ImageHeader {
    do {
      let ends = try source.readEnds(of: path, head: ImageHeader.length(forPath: path), tail: tailLength)
      let fileSize = size ?? ends.head.count
      let header = ImageHeader(head: ends.head, tail: ends.tail, fileSize: fileSize)
      guard header.needsWholeFile, ends.head.count < fileSize else { return header }
      return ImageHeader(whole: try source.read(path, limit: FileSystem.sizeLimit).bytes)
    } catch {
      return .corrupt(error.description)
    }
  }
}
