package struct WorkspaceSymbolsRequest: Request {
  package typealias Result = [SymbolInformation]
  package static let method = "workspace/symbol"

  package let query: String?

  package init(query: String? = nil) {
    self.query = query
  }

  private enum Key: String, WireKey {
    case query
  }

  package init(_ json: JSON) throws {
    query = try json.optionalString(Key.query)
  }

  package var json: JSON { Key.object([.query: query.json], omittingNull: [.query]) }
}

package struct DocumentSymbolsRequest: Request, DocumentParams {
  package enum Result: WireValue {
    case flat([SymbolInformation])
    case tree([DocumentSymbol])

    package init(_ json: JSON) throws {
      // Only a flat symbol has a location.
      if let symbols = try? [SymbolInformation](json) {
        self = .flat(symbols)
      } else {
        self = .tree(try json.decoded())
      }
    }

    package var json: JSON {
      switch self {
      case .flat(let symbols): symbols.json
      case .tree(let symbols): symbols.json
      }
    }
  }

  package static let method = "textDocument/documentSymbol"

  package let uri: String

  package init(uri: String) {
    self.uri = uri
  }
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

  private enum Key: String, WireKey {
    case name, kind, location, containerName
  }

  package init(_ json: JSON) throws {
    name = json[Key.name].text
    kind = try json[Key.kind].decoded()
    location = try json[Key.location].decoded()
    containerName = json[Key.containerName].text
  }

  package var json: JSON {
    Key.object([
      .name: name.json,
      .kind: kind.json,
      .location: location.json,
      .containerName: containerName.json,
    ])
  }
}

package struct DocumentSymbol: WireValue {
  package let name: String
  package let kind: SymbolKind
  package let range: LSPRange
  package let selectionRange: LSPRange
  package let children: [DocumentSymbol]

  package init(
    name: String, kind: SymbolKind, range: LSPRange, selectionRange: LSPRange, children: [DocumentSymbol] = []
  ) {
    self.name = name
    self.kind = kind
    self.range = range
    self.selectionRange = selectionRange
    self.children = children
  }

  private enum Key: String, WireKey {
    case name, kind, range, selectionRange, children
  }

  package init(_ json: JSON) throws {
    name = json[Key.name].text
    kind = try json[Key.kind].decoded()
    range = try json[Key.range].decoded()
    selectionRange = try json[Key.selectionRange].decoded()
    children = try json[Key.children].decoded()
  }

  package var json: JSON {
    Key.object(
      [
        .name: name.json,
        .kind: kind.json,
        .range: range.json,
        .selectionRange: selectionRange.json,
        .children: children.jsonUnlessEmpty,
      ], omittingNull: [.children])
  }
}

/// The kinds that this server uses.
package enum SymbolKind: Int, WireValue {
  case `class` = 5
  case function = 12
}
