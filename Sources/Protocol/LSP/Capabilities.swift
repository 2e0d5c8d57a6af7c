/// What columns count.
package enum PositionEncoding: String, WireValue {
  case utf8 = "utf-8"
  case utf16 = "utf-16"
  case utf32 = "utf-32"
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

  package init(from decoder: any Decoder) {
    let json = JSON(from: decoder)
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

  package func encode(to encoder: any Encoder) throws {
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
    try json.encode(to: encoder)
  }
}

/// What the server can do.
///
/// Rename and inlay hints are left out, and the outline unless asked for: each would displace sourcekit-lsp's.
package struct ServerCapabilities: WireValue {
  private static let incrementalSync: JSON = 2

  private let positionEncoding: PositionEncoding
  private var textDocumentSync: JSON = ["openClose": true, "change": incrementalSync, "save": true]
  private var hoverProvider = true
  private var definitionProvider = true
  private var workspaceSymbolProvider = true
  private var referencesProvider = true
  private var completionProvider: JSON = ["triggerCharacters": ["\"", "/"]]
  private var codeLensProvider: JSON = ["resolveProvider": false]
  private var codeActionProvider = true
  private var executeCommandProvider: JSON = ["commands": [OpenSnapshotsRequest.name.json]]
  private var workspace: JSON = ["workspaceFolders": ["supported": true, "changeNotifications": true]]
  @OmittedIfEmpty private var documentSymbolProvider: Bool?

  package init(positionEncoding: PositionEncoding, providesDocumentSymbols: Bool) {
    self.positionEncoding = positionEncoding
    documentSymbolProvider = providesDocumentSymbols ? true : nil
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
