package struct WorkspaceSymbolsRequest: Request {
  package typealias Result = [SymbolInformation]
  package static let method = "workspace/symbol"

  package let query: String?

  package init(query: String? = nil) {
    self.query = query
  }
}

package struct DocumentSymbolsRequest: Request, DocumentParams {
  package enum Result: WireValue {
    case flat([SymbolInformation])
    case tree([DocumentSymbol])

    package init(from decoder: any Decoder) throws {
      // Only a flat symbol has a location.
      if let symbols = try? [SymbolInformation](from: decoder) {
        self = .flat(symbols)
      } else {
        self = .tree(try [DocumentSymbol](from: decoder))
      }
    }

    package func encode(to encoder: any Encoder) throws {
      switch self {
      case .flat(let symbols): try symbols.encode(to: encoder)
      case .tree(let symbols): try symbols.encode(to: encoder)
      }
    }
  }

  package static let method = "textDocument/documentSymbol"

  package let textDocument: DocumentIdentifier

  package init(uri: String) { textDocument = DocumentIdentifier(uri: uri) }
}

package struct SymbolInformation: WireValue {
  package let name: String
  package let kind: SymbolKind
  package let location: Location
  package let containerName: String

  package init(name: String, kind: SymbolKind, location: Location, containerName: String) {
    self.name = name
    self.kind = kind
    self.location = location
    self.containerName = containerName
  }
}

package struct DocumentSymbol: WireValue {
  package let name: String
  package let kind: SymbolKind
  package let range: LSPRange
  package let selectionRange: LSPRange
  @OmittedIfEmpty package var children: [DocumentSymbol]

  package init(
    name: String, kind: SymbolKind, range: LSPRange, selectionRange: LSPRange, children: [DocumentSymbol] = []
  ) {
    self.name = name
    self.kind = kind
    self.range = range
    self.selectionRange = selectionRange
    self.children = children
  }
}

/// The kinds that this server uses.
package enum SymbolKind: Int, WireValue {
  case `class` = 5
  case function = 12
}
