package struct TextEdit: WireValue {
  package let range: LSPRange
  package let newText: String

  package init(range: LSPRange, newText: String) {
    self.range = range
    self.newText = newText
  }

  private enum Key: String, WireKey {
    case range, newText
  }

  package init(_ json: JSON) throws {
    range = try json[Key.range].decoded()
    newText = json[Key.newText].text
  }

  package var json: JSON { Key.object([.range: range.json, .newText: newText.json]) }
}

/// Changes that an editor makes itself, so that it can show and undo them.
package struct WorkspaceEdit: WireValue {
  package enum Change: Equatable, Sendable {
    case edit(uri: String, [TextEdit])
    case move(from: String, to: String)
    case remove(uri: String)
  }

  package let changes: [Change]

  package init(changes: [Change]) { self.changes = changes }

  private enum Key: String, WireKey {
    case documentChanges, textDocument, version, edits, kind, uri, oldUri, newUri
  }

  package init(_ json: JSON) throws {
    changes = try json[Key.documentChanges].elements.map { change in
      switch change[Key.kind].text {
      case "rename": .move(from: change[Key.oldUri].text, to: change[Key.newUri].text)
      case "delete": .remove(uri: change[Key.uri].text)
      default: .edit(uri: change[Key.textDocument][Key.uri].text, try change[Key.edits].decoded())
      }
    }
  }

  package var json: JSON { Key.object([.documentChanges: .array(changes.map(Self.json))]) }

  private static func json(of change: Change) -> JSON {
    switch change {
    case .edit(let uri, let edits):
      Key.object([.textDocument: Key.object([.uri: uri.json, .version: .null]), .edits: edits.json])
    case .move(let from, let to):
      Key.object([.kind: "rename", .oldUri: from.json, .newUri: to.json])
    case .remove(let uri):
      Key.object([.kind: "delete", .uri: uri.json])
    }
  }
}
