import Basics
import StoryIndex
import StoryProtocol

// The index knows no URI and no wire type; they are made here, at the edge.

extension TextPosition {
  init(_ wire: Position) { self.init(line: max(wire.line, 0), column: max(wire.character, 0)) }

  var wire: Position { Position(line: line, character: column) }
}

extension TextRange {
  init(_ wire: LSPRange) { self.init(TextPosition(wire.start), TextPosition(wire.end)) }

  var wire: LSPRange { LSPRange(start: start.wire, end: end.wire) }
}

extension Workspace {
  /// In the client's own spelling if the file is open.
  func uri(of path: String) -> String {
    files.open[path]?.uri ?? URI.file(path == "." ? root : files.absolute(path))
  }

  func location(_ path: String, _ range: TextRange) -> Location { Location(uri: uri(of: path), range: range.wire) }

  /// Where a jump to the story lands.
  func location(of story: Story) -> Location { location(story.path, place(of: story)?.selection ?? .fileStart) }

  func info(_ story: Story) -> StoryInfo {
    let place = place(of: story)
    return StoryInfo(
      id: story.id, component: story.component, name: story.name, kind: story.kind.rawValue,
      container: story.container, isDynamic: story.isDynamic, path: story.path,
      location: location(story.path, place?.range ?? .fileStart), selectionRange: (place?.selection ?? .fileStart).wire,
      snapshots: story.snapshots.map { SnapshotInfo(path: $0.path, variant: $0.variant) })
  }

  /// Opens the image to say what it is.
  func info(_ snapshot: Snapshot) -> SnapshotInfo {
    SnapshotInfo(path: snapshot.path, variant: snapshot.variant, image: image(at: snapshot.path))
  }

  func image(at path: String) -> ImageInfo {
    let header = header(ofImage: path)
    guard case .picture(let width, let height, let density) = header else {
      return ImageInfo(
        uri: uri(of: path), state: header == .lfsPointer ? .lfsPointer : .corrupt, width: nil, height: nil, scale: nil)
    }
    return ImageInfo(
      uri: uri(of: path), state: .ok, width: width, height: height, scale: scale(ofImage: path, density: density))
  }

  func info(_ finding: Finding) -> FindingInfo {
    FindingInfo(
      code: finding.code.rawValue, severity: finding.severity.rawValue, path: finding.path,
      location: location(finding.path, finding.range), message: finding.message,
      related: finding.related.map {
        FindingInfo.Related(path: $0.path, location: location($0.path, $0.range), message: $0.message)
      })
  }
}
