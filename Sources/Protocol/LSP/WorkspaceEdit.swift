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
  /// Whether it is sent as `changes`, the form for a client that announces no other. That holds only edits.
  private let isPlain: Bool

  /// Nil if the client could not make all of the changes.
  package init?(changes: [Change], for client: ClientCapabilities) {
    guard changes.compactMap(Self.fileOperation).allSatisfy(client.fileOperations.contains) else { return nil }
    self.changes = changes
    isPlain = !client.readsDocumentChanges && client.fileOperations.isEmpty
  }

  private enum Key: String, WireKey {
    case changes, documentChanges, textDocument, version, edits, kind, uri, oldUri, newUri
  }

  package init(_ json: JSON) throws {
    isPlain = json[Key.documentChanges].isNull
    if let members = json[Key.changes].members {
      changes = try members.map { .edit(uri: $0.key, try $0.value.decoded()) }
      return
    }
    changes = try json[Key.documentChanges].elements.map { change in
      switch change[Key.kind].text {
      case "rename": .move(from: change[Key.oldUri].text, to: change[Key.newUri].text)
      case "delete": .remove(uri: change[Key.uri].text)
      default: .edit(uri: change[Key.textDocument][Key.uri].text, try change[Key.edits].decoded())
      }
    }
  }

  package var json: JSON {
    guard isPlain else { return Key.object([.documentChanges: .array(changes.map(Self.json))]) }
    var editsByURI: JSON = [:]
    for case .edit(let uri, let edits) in changes { editsByURI[uri] = edits.json }
    return Key.object([.changes: editsByURI])
  }

  private static func fileOperation(of change: Change) -> String? {
    switch change {
    case .edit: nil
    case .move: "rename"
    case .remove: "delete"
    }
  }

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
