import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace

// Lenses, and code actions that do the same for editors without them.
extension Handlers {
  /// Each image may open a window.
  private static let mostImagesOpened = 12
  /// More would not fit in a menu.
  private static let mostVariantActions = 16

  func codeLenses(_ request: CodeLensRequest) -> [CodeLens] {
    stories(in: request.uri).filter { !$0.story.snapshots.isEmpty }.map { found in
      let title = counted(found.story.snapshots.count, "snapshot")
      let command = OpenSnapshotsRequest(story: found.story.id).command(titled: title)
      return CodeLens(range: found.location.range, command: command)
    }
  }

  func codeActions(_ request: CodeActionRequest) -> [CodeAction] {
    quickFixes(request) + previewActions(request) + openingActions(request)
  }

  private func openingActions(_ request: CodeActionRequest) -> [CodeAction] {
    // These are of no kind that a client can filter for, so "fix all on save" never opens a picture.
    guard request.context.only.isEmpty else { return [] }
    let line = request.range.start.line
    let around = stories(in: request.uri).last { found in
      guard let range = found.place?.range else { return false }
      return range.start.line <= line && line <= range.end.line
    }
    guard let story = around?.story, !story.snapshots.isEmpty else { return [] }
    let title = "Open \(counted(story.snapshots.count, "snapshot")) of \(story.title)"
    var commands = [OpenSnapshotsRequest(story: story.id).command(titled: title)]
    if story.snapshots.count > 1 {
      commands += story.snapshots.prefix(Self.mostVariantActions).map { snapshot in
        OpenSnapshotsRequest(story: story.id, variant: snapshot.label).command(
          titled: "Open snapshot: \(snapshot.label)")
      }
    }
    return commands.map { client.capabilities.readsCodeActionLiterals ? .literal($0) : .command($0) }
  }

  func openSnapshots(_ request: OpenSnapshotsRequest) throws -> NoResult {
    let found = try story(named: request.story)
    let workspace = found.workspace
    let paths = found.story.snapshots(named: request.variant).prefix(Self.mostImagesOpened).map(\.path)
    let readable = paths.filter { workspace.image(at: $0).state == .ok }
    if paths.isEmpty {
      outbox.show(.warning, "\(found.story.title) has no snapshot.")
    } else if readable.isEmpty, let first = paths.first {
      outbox.show(.warning, "\(first): \(workspace.image(at: first).summary)")
    } else if client.showsDocuments {
      for path in readable { outbox.request(ShowDocumentRequest(uri: workspace.uri(of: path), isExternal: true)) }
    } else {
      outbox.show(.info, readable.map { workspace.absolute($0).text }.joined(separator: "\n"))
    }
    return NoResult()
  }
}
