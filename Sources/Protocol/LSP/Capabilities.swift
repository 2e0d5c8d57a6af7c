/// What columns count.
package enum PositionEncoding: String, WireValue {
  case utf8 = "utf-8"
  case utf16 = "utf-16"
  case utf32 = "utf-32"
}

package enum TextDocumentSyncKind: Int, WireValue {
  case full = 1
  case incremental = 2
}

/// What the client can do, as far as the server asks.
package struct ClientCapabilities: WireValue {
  /// Those that the server knows, the preferred first.
  package let positionEncodings: [PositionEncoding]
  /// Those that the server knows, the preferred first.
  package let hoverFormats: [MarkupKind]
  package let readsSymbolTrees: Bool
  package let readsRelatedInformation: Bool
  package let readsCodeActionLiterals: Bool
  package let registersWatchers: Bool
  package let refreshesLenses: Bool
  package let showsProgress: Bool
  package let showsDocuments: Bool
  package let readsDocumentChanges: Bool
  /// What a `WorkspaceEdit` may do to files: `rename`, `delete`.
  package let fileOperations: [String]

  package init(
    positionEncodings: [PositionEncoding] = [], hoverFormats: [MarkupKind] = [], readsSymbolTrees: Bool = false,
    readsRelatedInformation: Bool = false, readsCodeActionLiterals: Bool = false, registersWatchers: Bool = false,
    refreshesLenses: Bool = false, showsProgress: Bool = false, showsDocuments: Bool = false,
    readsDocumentChanges: Bool = false, fileOperations: [String] = []
  ) {
    self.positionEncodings = positionEncodings
    self.hoverFormats = hoverFormats
    self.readsSymbolTrees = readsSymbolTrees
    self.readsRelatedInformation = readsRelatedInformation
    self.readsCodeActionLiterals = readsCodeActionLiterals
    self.registersWatchers = registersWatchers
    self.refreshesLenses = refreshesLenses
    self.showsProgress = showsProgress
    self.showsDocuments = showsDocuments
    self.readsDocumentChanges = readsDocumentChanges
    self.fileOperations = fileOperations
  }

  package var movesFiles: Bool { fileOperations.contains("rename") && fileOperations.contains("delete") }

  /// The keys that lead to each capability.
  private enum Path {
    static let positionEncodings = ["general", "positionEncodings"]
    static let hoverFormats = ["textDocument", "hover", "contentFormat"]
    static let readsSymbolTrees = ["textDocument", "documentSymbol", "hierarchicalDocumentSymbolSupport"]
    static let readsRelatedInformation = ["textDocument", "publishDiagnostics", "relatedInformation"]
    static let readsCodeActionLiterals = ["textDocument", "codeAction", "codeActionLiteralSupport"]
    static let registersWatchers = ["workspace", "didChangeWatchedFiles", "dynamicRegistration"]
    static let refreshesLenses = ["workspace", "codeLens", "refreshSupport"]
    static let showsProgress = ["window", "workDoneProgress"]
    static let showsDocuments = ["window", "showDocument", "support"]
    static let readsDocumentChanges = ["workspace", "workspaceEdit", "documentChanges"]
    static let fileOperations = ["workspace", "workspaceEdit", "resourceOperations"]
  }

  package init(_ json: JSON) {
    positionEncodings = json[path: Path.positionEncodings].elements.compactMap { try? PositionEncoding($0) }
    hoverFormats = json[path: Path.hoverFormats].elements.compactMap { try? MarkupKind($0) }
    readsSymbolTrees = json[path: Path.readsSymbolTrees].isTrue
    readsRelatedInformation = json[path: Path.readsRelatedInformation].isTrue
    readsCodeActionLiterals = !json[path: Path.readsCodeActionLiterals].isNull
    registersWatchers = json[path: Path.registersWatchers].isTrue
    refreshesLenses = json[path: Path.refreshesLenses].isTrue
    showsProgress = json[path: Path.showsProgress].isTrue
    showsDocuments = json[path: Path.showsDocuments].isTrue
    readsDocumentChanges = json[path: Path.readsDocumentChanges].isTrue
    fileOperations = json[path: Path.fileOperations].elements.map(\.text)
  }

  package var json: JSON {
    var json: JSON = [:]
    json[path: Path.positionEncodings] = positionEncodings.json
    json[path: Path.hoverFormats] = hoverFormats.json
    json[path: Path.readsSymbolTrees] = readsSymbolTrees.json
    json[path: Path.readsRelatedInformation] = readsRelatedInformation.json
    json[path: Path.readsCodeActionLiterals] = readsCodeActionLiterals ? .object([]) : .null
    json[path: Path.registersWatchers] = registersWatchers.json
    json[path: Path.refreshesLenses] = refreshesLenses.json
    json[path: Path.showsProgress] = showsProgress.json
    json[path: Path.showsDocuments] = showsDocuments.json
    json[path: Path.readsDocumentChanges] = readsDocumentChanges.json
    json[path: Path.fileOperations] = fileOperations.json
    return json
  }
}

/// What the server can do. Only what depends on the client is a property.
///
/// Rename and inlay hints are left out, and the outline unless asked for: each would displace sourcekit-lsp's.
package struct ServerCapabilities: WireValue {
  package let positionEncoding: PositionEncoding
  package let providesDocumentSymbols: Bool

  package init(positionEncoding: PositionEncoding, providesDocumentSymbols: Bool) {
    self.positionEncoding = positionEncoding
    self.providesDocumentSymbols = providesDocumentSymbols
  }

  private enum Key: String, WireKey {
    case positionEncoding, textDocumentSync, hoverProvider, definitionProvider, workspaceSymbolProvider
    case referencesProvider, completionProvider, codeLensProvider, codeActionProvider, executeCommandProvider
    case workspace, documentSymbolProvider
  }

  package init(_ json: JSON) throws {
    positionEncoding = try json[Key.positionEncoding].decoded()
    providesDocumentSymbols = json[Key.documentSymbolProvider].isTrue
  }

  package var json: JSON {
    Key.object(
      [
        .positionEncoding: positionEncoding.json,
        .textDocumentSync: ["openClose": true, "change": TextDocumentSyncKind.incremental.json, "save": true],
        .hoverProvider: true,
        .definitionProvider: true,
        .workspaceSymbolProvider: true,
        .referencesProvider: true,
        .completionProvider: ["triggerCharacters": ["\"", "/"]],
        .codeLensProvider: ["resolveProvider": false],
        .codeActionProvider: true,
        .executeCommandProvider: ["commands": [OpenSnapshotsRequest.command.json]],
        .workspace: ["workspaceFolders": ["supported": true, "changeNotifications": true]],
        .documentSymbolProvider: providesDocumentSymbols ? .bool(true) : .null,
      ], omittingNull: [.documentSymbolProvider])
  }
}

extension JSON {
  /// The value inside nested objects. Setting it makes the objects that are missing.
  fileprivate subscript(path keys: [String]) -> JSON {
    get { keys.reduce(self) { object, key in object[key] } }
    set {
      guard let first = keys.first else {
        self = newValue
        return
      }
      self[first][path: Array(keys.dropFirst())] = newValue
    }
  }
}
