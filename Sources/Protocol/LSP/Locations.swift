package struct Position: WireValue, Hashable {
  package let line: Int
  package let character: Int

  package init(line: Int, character: Int) {
    self.line = line
    self.character = character
  }

  // The protocol counts from 0, and people and their tools from 1.
  package var lineFromOne: Int { line + 1 }
  package var columnFromOne: Int { character + 1 }
}

package struct LSPRange: WireValue, Hashable {
  package let start: Position
  package let end: Position

  package init(start: Position, end: Position) {
    self.start = start
    self.end = end
  }
}

package struct Location: WireValue, Hashable {
  package let uri: String
  package let range: LSPRange

  package init(uri: String, range: LSPRange) {
    self.uri = uri
    self.range = range
  }
}

/// The `textDocument` of params.
package struct DocumentIdentifier: WireValue {
  let uri: String
}

/// Params that name a document.
package protocol DocumentParams: WireValue {
  var textDocument: DocumentIdentifier { get }
}

extension DocumentParams {
  package var uri: String { textDocument.uri }
}

/// Where the cursor is.
package struct DocumentPosition: DocumentParams {
  package let textDocument: DocumentIdentifier
  package let position: Position

  package init(uri: String, position: Position) {
    textDocument = DocumentIdentifier(uri: uri)
    self.position = position
  }
}
