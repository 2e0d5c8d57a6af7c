// The requests about what is under the cursor. Each answers null away from our own constructs.

package struct HoverRequest: Request {
  package typealias Result = Hover?
  package static let method = "textDocument/hover"

  @Flattened package var at: DocumentPosition

  package init(at: DocumentPosition) { self.at = at }
}

package struct Hover: WireValue {
  package let contents: MarkupContent
  package let range: LSPRange

  package init(contents: MarkupContent, range: LSPRange) {
    self.contents = contents
    self.range = range
  }
}

package struct MarkupContent: WireValue {
  package let kind: MarkupKind
  package let value: String

  package init(kind: MarkupKind, value: String) {
    self.kind = kind
    self.value = value
  }
}

package enum MarkupKind: String, WireValue {
  case markdown, plaintext
}

package struct DefinitionRequest: Request {
  package typealias Result = [Location]?
  package static let method = "textDocument/definition"

  @Flattened package var at: DocumentPosition

  package init(at: DocumentPosition) { self.at = at }
}

package struct ReferencesRequest: Request {
  private struct Context: WireValue {
    let includeDeclaration: Bool
  }

  package typealias Result = [Location]?
  package static let method = "textDocument/references"

  @Flattened package var at: DocumentPosition
  private let context: Context

  package init(at: DocumentPosition, includesDeclaration: Bool) {
    self.at = at
    context = Context(includeDeclaration: includesDeclaration)
  }

  package var includesDeclaration: Bool { context.includeDeclaration }
}

package struct CompletionRequest: Request {
  package typealias Result = [CompletionItem]?
  package static let method = "textDocument/completion"

  @Flattened package var at: DocumentPosition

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
}

/// The kinds that this server uses.
package enum CompletionItemKind: Int, WireValue {
  case value = 12
}
