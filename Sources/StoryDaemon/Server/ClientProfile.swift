import Basics
import SourceModel
import StoryIndex
import StoryProtocol

/// What the client said in `initialize`. Nothing optional is used unless it is announced here.
struct ClientProfile {
  let unit: ColumnUnit
  let readsMarkdown: Bool
  let showsImages: Bool
  let wantsStoryEvents: Bool
  let wantsDiagnostics: Bool
  let wantsDocumentSymbols: Bool
  let readsSymbolTrees: Bool
  let readsRelatedInformation: Bool
  let readsCodeActionLiterals: Bool
  let registersWatchers: Bool
  let showsProgress: Bool
  let showsDocuments: Bool
  let refreshesLenses: Bool
  let workspaceOptions: Workspace.Options

  init(_ params: JSON, settingsPath: String?) {
    let (capabilities, options) = (params["capabilities"], params["initializationOptions"])
    let (document, workspace) = (capabilities["textDocument"], capabilities["workspace"])
    let offered = capabilities["general"]["positionEncodings"].elements.map(\.text)
    unit = offered.lazy.compactMap { name in Self.encodings.first { $0.value == name }?.key }.first ?? .utf16
    let format = document["hover"]["contentFormat"].elements.first { $0 == "markdown" || $0 == "plaintext" }
    readsMarkdown = format.map { $0 == "markdown" } ?? options["hoverImages"].isTrue
    showsImages = readsMarkdown && options["hoverImages"].isTrue
    wantsStoryEvents = options["storyEvents"].isTrue
    wantsDiagnostics = options["diagnostics"] != false
    wantsDocumentSymbols = options["documentSymbols"].isTrue
    readsSymbolTrees = document["documentSymbol"]["hierarchicalDocumentSymbolSupport"].isTrue
    readsRelatedInformation = document["publishDiagnostics"]["relatedInformation"].isTrue
    readsCodeActionLiterals = !document["codeAction"]["codeActionLiteralSupport"].isNull
    registersWatchers = workspace["didChangeWatchedFiles"]["dynamicRegistration"].isTrue
    showsProgress = capabilities["window"]["workDoneProgress"].isTrue
    // Helix obeys the request without announcing it.
    showsDocuments = capabilities["window"]["showDocument"]["support"].isTrue || params["clientInfo"]["name"] == "helix"
    refreshesLenses = workspace["codeLens"]["refreshSupport"].isTrue
    workspaceOptions = Workspace.Options(
      unit: unit, settingsPath: options["config"].string?.nonEmpty?.normalizedPath ?? settingsPath,
      watch: Settings.Watch(rawValue: options["watch"].text))
  }

  private static let encodings: [ColumnUnit: String] = [.utf8: "utf-8", .utf16: "utf-16", .utf32: "utf-32"]

  /// Rename and inlay hints are left out, and the outline unless asked for: each would displace sourcekit-lsp's.
  var serverCapabilities: JSON {
    var capabilities: JSON = [
      "positionEncoding": Self.encodings[unit].json,
      "textDocumentSync": ["openClose": true, "change": 2, "save": true],
      "hoverProvider": true, "definitionProvider": true, "workspaceSymbolProvider": true, "referencesProvider": true,
      "completionProvider": ["triggerCharacters": ["\"", "/"]],
      "codeLensProvider": ["resolveProvider": false], "codeActionProvider": true,
      "executeCommandProvider": ["commands": [Session.openSnapshotsCommand.json]],
      "workspace": ["workspaceFolders": ["supported": true, "changeNotifications": true]],
    ]
    if wantsDocumentSymbols { capabilities["documentSymbolProvider"] = true }
    return capabilities
  }
}
