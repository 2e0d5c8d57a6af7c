import Basics
import SourceModel
import StoryIndex
import StoryProtocol

// Lenses, and code actions that do the same for editors without them.
extension Session {
  static let openSnapshotsCommand = "stories.openSnapshots"
  /// Each image may open a window.
  private static let mostImagesOpened = 12

  func codeLenses(_ params: JSON) throws -> JSON {
    let recorded = hits(in: try params["textDocument"].requiredString("uri")).filter { !$0.story.snapshots.isEmpty }
    return .array(
      recorded.map { hit in
        let title = counted(hit.story.snapshots.count, "snapshot")
        return ["range": hit.workspace.location(of: hit.story).range.json, "command": command(title, hit.story)]
      })
  }

  func codeActions(_ params: JSON) throws -> JSON {
    let line = try LSPRange(params["range"]).start.line
    let around = hits(in: try params["textDocument"].requiredString("uri")).last { hit in
      hit.workspace.place(of: hit.story).map { $0.range.start.line <= line && line <= $0.range.end.line } ?? false
    }
    // These are of no kind that a client can filter for, so "fix all on save" never opens a picture.
    guard let story = around?.story, !story.snapshots.isEmpty, params["context"]["only"].elements.isEmpty else {
      return []
    }
    let variants = story.snapshots.map(\.label)
    let commands =
      [command("Open \(counted(story.snapshots.count, "snapshot")) of \(story.title)", story)]
      + (variants.count == 1 ? [] : variants.prefix(16)).map { command("Open snapshot: \($0)", story, variant: $0) }
    return .array(client.readsCodeActionLiterals ? commands.map { ["title": $0["title"], "command": $0] } : commands)
  }

  func executeCommand(_ params: JSON) throws -> JSON {
    let arguments = params["arguments"].elements
    guard try params.requiredString("command") == Self.openSnapshotsCommand, let name = arguments.first?.string else {
      throw ResponseError.invalidParams("The only command is `\(Self.openSnapshotsCommand)`, with a story's id.")
    }
    let hit = try story(named: name)
    let chosen = hit.story.snapshots(named: arguments[safe: 1]?.string)
    let images = chosen.prefix(Self.mostImagesOpened).map { (path: $0.path, info: hit.workspace.image(at: $0.path)) }
    let readable = images.filter { $0.info.state == .ok }
    if readable.isEmpty {
      outbox.show(
        .warning, images.first.map { "\($0.path): \($0.info.summary)" } ?? "\(hit.story.title) has no snapshot.")
    } else if client.showsDocuments {
      for image in readable { outbox.request("window/showDocument", ["uri": image.info.uri.json, "external": true]) }
    } else {
      outbox.show(.info, readable.map { hit.workspace.files.absolute($0.path) }.joined(separator: "\n"))
    }
    return .null
  }

  private func command(_ title: String, _ story: Story, variant: String? = nil) -> JSON {
    let arguments = [story.id, variant].compactMap { $0 }
    return ["title": title.json, "command": Self.openSnapshotsCommand.json, "arguments": arguments.json]
  }
}
