package struct Position: JSONRepresentable, Hashable, Sendable {
  package let line: Int
  package let character: Int

  package init(line: Int, character: Int) { (self.line, self.character) = (line, character) }

  package init(_ json: JSON) throws {
    guard let line = json["line"].int, let character = json["character"].int else {
      throw ResponseError.invalidParams("A position needs the numbers `line` and `character`.")
    }
    self.init(line: line, character: character)
  }

  package var json: JSON { ["line": line.json, "character": character.json] }
}

package struct LSPRange: JSONRepresentable, Hashable, Sendable {
  package let start: Position
  package let end: Position

  package init(start: Position, end: Position) { (self.start, self.end) = (start, end) }

  package init(_ json: JSON) throws { self.init(start: try Position(json["start"]), end: try Position(json["end"])) }

  package var json: JSON { ["start": start.json, "end": end.json] }
}

package struct Location: JSONRepresentable, Hashable, Sendable {
  package let uri: String
  package let range: LSPRange

  package init(uri: String, range: LSPRange) { (self.uri, self.range) = (uri, range) }

  package init(_ json: JSON) throws {
    self.init(uri: try json.requiredString("uri"), range: try LSPRange(json["range"]))
  }

  package var json: JSON { ["uri": uri.json, "range": range.json] }
}

/// The `SymbolKind` values that this server uses.
package enum SymbolKind: Int, JSONRepresentable {
  case `class` = 5
  case function = 12

  package var json: JSON { rawValue.json }
}

/// The `MessageType` of `window/showMessage` and `window/logMessage`.
package enum MessageType: Int, JSONRepresentable {
  case error = 1
  case warning, info

  package var json: JSON { rawValue.json }
}
