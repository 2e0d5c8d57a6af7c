import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

// The index knows no URI and no wire type; they are made here, at the edge.

extension TextPosition {
  init(_ wire: Position) { self.init(line: max(wire.line, 0), column: max(wire.character, 0)) }

  var wire: Position { Position(line: line, character: column) }
}

extension TextRange {
  init(_ wire: LSPRange) { self.init(TextPosition(wire.start), TextPosition(wire.end)) }

  var wire: LSPRange { LSPRange(start: start.wire, end: end.wire) }
}

extension AbsolutePath {
  /// Nil for a URI that names no file.
  init?(uri: String) {
    guard let text = URI.path(of: uri) else { return nil }
    self = AbsolutePath(text).normalizedPath
  }

  var uri: String { URI.file(text) }
}

extension FileChange {
  var info: ChangedFile { ChangedFile(path: path.text, isCreated: old == nil, diff: diff) }
}

extension WorkspaceStory {
  var info: StoryInfo {
    let place = place
    let snapshots = story.snapshots.map { SnapshotInfo(path: $0.path.text, variant: $0.variant, label: $0.label) }
    return StoryInfo(
      id: story.id, component: story.component, name: story.name, label: label, kind: story.kind.rawValue,
      container: story.container, isDynamic: story.isDynamic, path: story.path.text,
      location: workspace.location(story.path, place?.range ?? .fileStart),
      selectionRange: (place?.selection ?? .fileStart).wire, snapshots: snapshots)
  }
}

extension Analysis {
  /// In the client's own spelling if the file is open.
  func uri(of path: WorkspacePath) -> String {
    if let document = openDocument(at: path) { return document.uri }
    // A finding calls the root `.`.
    return absolute(path == "." ? .root : path).uri
  }

  /// The path that a client means by a URI, or by an absolute or relative path. Nil if it lies outside.
  func path(meantBy text: String) -> WorkspacePath? {
    let spelling = URI.path(of: text) ?? text
    guard spelling.hasPrefix("/") else { return WorkspacePath(spelling).normalizedPath }
    return folder?.path(of: AbsolutePath(spelling).normalizedPath)
  }

  func location(_ path: WorkspacePath, _ range: TextRange) -> Location {
    Location(uri: uri(of: path), range: range.wire)
  }

  /// Opens the image to say what it is.
  func info(_ snapshot: Snapshot) -> SnapshotInfo {
    var image = image(at: snapshot.path)
    image.recordedBy = index.recorder(of: snapshot.path).map { test in
      RecorderInfo(name: test.name, location: location(test.path, test.selection))
    }
    return SnapshotInfo(path: snapshot.path.text, variant: snapshot.variant, label: snapshot.label, image: image)
  }

  func image(at path: WorkspacePath) -> ImageInfo {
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

  func info(_ related: Finding.Related) -> FindingInfo.Related {
    FindingInfo.Related(
      path: related.path.text, location: location(related.path, related.range), message: related.message)
  }

  func info(_ finding: Finding) -> FindingInfo {
    let related = finding.related.map(info)
    return FindingInfo(
      code: finding.code.rawValue, severity: finding.severity.wire, path: finding.path.text,
      location: location(finding.path, finding.range), message: finding.message, related: related)
  }

  func diagnostic(_ finding: Finding, withRelated: Bool) -> Diagnostic {
    let related = finding.related.map { Diagnostic.Related(location: location($0.path, $0.range), message: $0.message) }
    return Diagnostic(
      range: finding.range.wire, severity: finding.severity.forDiagnostic, code: finding.code.rawValue,
      source: "stories-lsp", message: finding.message, related: withRelated ? related : [])
  }
}

// A finding that is switched off is never reported.
extension Finding.Severity {
  fileprivate var wire: FindingInfo.Severity {
    switch self {
    case .error: .error
    case .warning: .warning
    case .info, .off: .info
    }
  }

  fileprivate var forDiagnostic: DiagnosticSeverity {
    switch self {
    case .error: .error
    case .warning: .warning
    case .info, .off: .information
    }
  }
}
