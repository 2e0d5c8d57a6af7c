import Basics
import SourceModel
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
      id: story.id, component: story.component, name: story.name, label: label(of: story), kind: story.kind.rawValue,
      container: story.container, isDynamic: story.isDynamic, path: story.path,
      location: location(story.path, place?.range ?? .fileStart), selectionRange: (place?.selection ?? .fileStart).wire,
      snapshots: story.snapshots.map { SnapshotInfo(path: $0.path, variant: $0.variant, label: $0.label) })
  }

  func label(of story: Story) -> String { place(of: story)?.subject ?? story.name }

  /// Opens the image to say what it is.
  func info(_ snapshot: Snapshot) -> SnapshotInfo {
    var info = SnapshotInfo(
      path: snapshot.path, variant: snapshot.variant, label: snapshot.label, image: image(at: snapshot.path))
    info.recordedBy = index.recorder(of: snapshot.path, in: facts.sources).map {
      RecorderInfo(name: $0.name, location: location($0.path, $0.selection))
    }
    return info
  }

  func image(at path: String) -> ImageInfo {
    let uri = uri(of: path)
    switch header(ofImage: path) {
    case .picture(let width, let height, let density):
      return ImageInfo(
        uri: uri, state: .ok, width: width, height: height, scale: scale(ofImage: path, density: density))
    case .heic(let width, let height):
      return ImageInfo(uri: uri, state: .ok, width: width, height: height, scale: scale(ofImage: path))
    case .lfsPointer:
      return ImageInfo(uri: uri, state: .lfsPointer, width: nil, height: nil, scale: nil)
    case .corrupt:
      return ImageInfo(uri: uri, state: .corrupt, width: nil, height: nil, scale: nil)
    }
  }

  func info(_ finding: Finding) -> FindingInfo {
    FindingInfo(
      code: finding.code.rawValue, severity: FindingInfo.Severity(rawValue: finding.severity.rawValue) ?? .info,
      path: finding.path,
      location: location(finding.path, finding.range), message: finding.message,
      related: finding.related.map {
        FindingInfo.Related(path: $0.path, location: location($0.path, $0.range), message: $0.message)
      })
  }
}
