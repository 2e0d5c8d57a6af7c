import Basics
import Platform
import StoryIndex

extension FileTable {
  /// Enough for the end mark of any format.
  private static let tailLength = 16

  /// What the first and last bytes of an image say.
  func header(ofImage path: WorkspacePath) -> ImageHeader {
    let stamp = source.stamp(of: path)
    // If an absent file comes back before a walk has missed it, that walk must take it for changed.
    noteRead(path, as: stamp.map(State.init) ?? .unsettled)
    do {
      let ends = try source.readEnds(of: path, head: ImageHeader.length(forPath: path), tail: Self.tailLength)
      let fileSize = stamp?.size ?? ends.head.count
      let header = ImageHeader(head: ends.head, tail: ends.tail, fileSize: fileSize)
      guard header.needsWholeFile, ends.head.count < fileSize else { return header }
      return ImageHeader(whole: try source.read(path, limit: FileSystem.sizeLimit).bytes)
    } catch {
      return .corrupt(error.description)
    }
  }
}
