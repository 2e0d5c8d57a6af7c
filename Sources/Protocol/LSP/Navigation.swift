// The requests about what is under the cursor. Each answers null away from our own constructs.

/// A request whose params are a position and nothing else.
package protocol PositionRequest: Request {
  var at: DocumentPosition { get }
  init(at: DocumentPosition)
}

extension PositionRequest {
  package init(_ json: JSON) throws { self.init(at: try DocumentPosition(json)) }

  package var json: JSON { at.json }
}

package struct HoverRequest: PositionRequest {
  package typealias Result = Hover?
  package static let method = "textDocument/hover"

  package let at: DocumentPosition

  package init(at: DocumentPosition) { self.at = at }
}

package struct Hover: WireValue {
  package let contents: MarkupContent
  package let range: LSPRange

  package init(contents: MarkupContent, range: LSPRange) {
    self.contents = contents
    self.range = range
  }

  private enum Key: String, WireKey {
    case contents, range
  }

  package init(_ json: JSON) throws {
    contents = try json[Key.contents].decoded()
    range = try json[Key.range].decoded()
  }

  package var json: JSON { Key.object([.contents: contents.json, .range: range.json]) }
}

package struct MarkupContent: WireValue {
  package let kind: MarkupKind
  package let value: String

  package init(kind: MarkupKind, value: String) {
    self.kind = kind
    self.value = value
  }

  private enum Key: String, WireKey {
    case kind, value
  }

  package init(_ json: JSON) throws {
    kind = try json[Key.kind].decoded()
    value = json[Key.value].text
  }

  package var json: JSON { Key.object([.kind: kind.json, .value: value.json]) }
}

package enum MarkupKind: String, WireValue {
  case markdown, plaintext
}

package struct DefinitionRequest: PositionRequest {
  package typealias Result = [Location]?
  package static let method = "textDocument/definition"

  package let at: DocumentPosition

  package init(at: DocumentPosition) { self.at = at }
}

package struct ReferencesRequest: Request {
  package typealias Result = [Location]?
  package static let method = "textDocument/references"

  package let at: DocumentPosition
  package let includesDeclaration: Bool

  package init(at: DocumentPosition, includesDeclaration: Bool) {
    self.at = at
    self.includesDeclaration = includesDeclaration
  }

  private enum Key: String, WireKey {
    case context, includeDeclaration
  }

  package init(_ json: JSON) throws {
    at = try DocumentPosition(json)
    includesDeclaration = json[Key.context][Key.includeDeclaration].isTrue
  }

  package var json: JSON {
    var json = at.json
    json[Key.context] = Key.object([.includeDeclaration: includesDeclaration.json])
    return json
  }
}

package struct CompletionRequest: PositionRequest {
  package typealias Result = [CompletionItem]?
  package static let method = "textDocument/completion"

  package let at: DocumentPosition

  package init(at: DocumentPosition) { self.at = at }
}

package struct CompletionItem: WireValue {
  package let label: String
  package let kind: CompletionItemKind
  package let detail: String
  package let textEdit: TextEdit

  package init(label: String, kind: CompletionItemKind, detail: String, textEdit: TextEdit) {
    self.label = label
    self.kind = kind
    self.detail = detail
    self.textEdit = textEdit
  }

  private enum Key: String, WireKey {
    case label, kind, detail, textEdit
  }

  package init(_ json: JSON) throws {
    label = json[Key.label].text
    kind = try json[Key.kind].decoded()
    detail = json[Key.detail].text
    textEdit = try json[Key.textEdit].decoded()
  }

  package var json: JSON {
    Key.object([.label: label.json, .kind: kind.json, .detail: detail.json, .textEdit: textEdit.json])
  }
}

/// The kinds that this server uses.
package enum CompletionItemKind: Int, WireValue {
  case value = 12
}
