package struct Position: WireValue, Hashable {
  package let line: Int
  package let character: Int

  package init(line: Int, character: Int) {
    self.line = line
    self.character = character
  }

  private enum Key: String, WireKey {
    case line, character
  }

  package init(_ json: JSON) throws {
    guard let line = json[Key.line].int, let character = json[Key.character].int else {
      throw ResponseError.invalidParams("A position needs the numbers `line` and `character`.")
    }
    self.init(line: line, character: character)
  }

  package var json: JSON { Key.object([.line: line.json, .character: character.json]) }
}

package struct LSPRange: WireValue, Hashable {
  package let start: Position
  package let end: Position

  package init(start: Position, end: Position) {
    self.start = start
    self.end = end
  }

  private enum Key: String, WireKey {
    case start, end
  }

  package init(_ json: JSON) throws {
    start = try json[Key.start].decoded()
    end = try json[Key.end].decoded()
  }

  package var json: JSON { Key.object([.start: start.json, .end: end.json]) }
}

package struct Location: WireValue, Hashable {
  package let uri: String
  package let range: LSPRange

  package init(uri: String, range: LSPRange) {
    self.uri = uri
    self.range = range
  }

  private enum Key: String, WireKey {
    case uri, range
  }

  package init(_ json: JSON) throws {
    uri = try json.requiredString(Key.uri)
    range = try json[Key.range].decoded()
  }

  package var json: JSON { Key.object([.uri: uri.json, .range: range.json]) }
}

/// The `textDocument` of params.
struct DocumentIdentifier: WireValue {
  let uri: String

  init(uri: String) { self.uri = uri }

  private enum Key: String, WireKey {
    case uri
  }

  init(_ json: JSON) throws { uri = try json.requiredString(Key.uri) }

  var json: JSON { Key.object([.uri: uri.json]) }
}

/// Where the cursor is.
package struct DocumentPosition: WireValue {
  package let uri: String
  package let position: Position

  package init(uri: String, position: Position) {
    self.uri = uri
    self.position = position
  }

  private enum Key: String, WireKey {
    case textDocument, position
  }

  package init(_ json: JSON) throws {
    uri = try DocumentIdentifier(json[Key.textDocument]).uri
    position = try json[Key.position].decoded()
  }

  package var json: JSON {
    Key.object([.textDocument: DocumentIdentifier(uri: uri).json, .position: position.json])
  }
}

/// Params that name a document and say nothing else.
package protocol DocumentParams: WireValue {
  var uri: String { get }
  init(uri: String)
}

private enum DocumentParamsKey: String, WireKey {
  case textDocument
}

extension DocumentParams {
  package init(_ json: JSON) throws { self.init(uri: try DocumentIdentifier(json[DocumentParamsKey.textDocument]).uri) }

  package var json: JSON { DocumentParamsKey.object([.textDocument: DocumentIdentifier(uri: uri).json]) }
}
