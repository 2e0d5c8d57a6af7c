package struct TextEdit: WireValue {
  package let range: LSPRange
  package let newText: String

  package init(range: LSPRange, newText: String) {
    self.range = range
    self.newText = newText
  }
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

  package init(from decoder: any Decoder) throws {
    let json = JSON(from: decoder)
    isPlain = json["documentChanges"].isNull
    if let members = json["changes"].members {
      changes = try members.map { .edit(uri: $0.key, try [TextEdit]($0.value)) }
      return
    }
    changes = try json["documentChanges"].elements.map { change in
      switch change["kind"].text {
      case "rename": .move(from: change["oldUri"].text, to: change["newUri"].text)
      case "delete": .remove(uri: change["uri"].text)
      default: .edit(uri: change["textDocument"]["uri"].text, try [TextEdit](change["edits"]))
      }
    }
  }

  package func encode(to encoder: any Encoder) throws {
    var editsByURI: JSON = [:]
    for case .edit(let uri, let edits) in changes where isPlain { editsByURI[uri] = edits.json }
    let json: JSON = isPlain ? ["changes": editsByURI] : ["documentChanges": .array(changes.map(Self.json))]
    try json.encode(to: encoder)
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
    case .edit(let uri, let edits): ["textDocument": ["uri": uri.json, "version": .null], "edits": edits.json]
    case .move(let from, let to): ["kind": "rename", "oldUri": from.json, "newUri": to.json]
    case .remove(let uri): ["kind": "delete", "uri": uri.json]
    }
  }
}
