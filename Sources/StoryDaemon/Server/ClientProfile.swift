import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// What the client said in `initialize`. Nothing optional is used unless it is announced here.
struct ClientProfile {
  let capabilities: ClientCapabilities
  let options: InitializationOptions
  private let name: String?
  private let settingsPath: WorkspacePath?

  init(_ request: InitializeRequest, defaults: ServerDefaults) {
    capabilities = request.capabilities
    options = request.initializationOptions
    name = request.clientInfo?.name
    let chosen = options.config?.nonEmpty ?? defaults.settingsPath
    settingsPath = chosen.map { WorkspacePath($0).normalizedPath }
  }

  var unit: ColumnUnit {
    switch encoding {
    case .utf8: .utf8
    case .utf16: .utf16
    case .utf32: .utf32
    }
  }

  /// A client that names no format, but asks for pictures, must read Markdown.
  var readsMarkdown: Bool {
    guard let format = capabilities.hoverFormats.first else { return options.hoverImages }
    return format == .markdown
  }

  var showsImages: Bool { readsMarkdown && options.hoverImages }

  /// Helix obeys the request without announcing it.
  var showsDocuments: Bool { capabilities.showsDocuments || name == "helix" }

  /// Helix accepts watchers, but reports only the files that it saves itself.
  var reportsAllChanges: Bool { name != "helix" }

  var workspaceOptions: WorkspaceOptions {
    let watch = options.watch.flatMap { Settings.Watch(rawValue: $0.rawValue) }
    var chosen = WorkspaceOptions(unit: unit, settingsPath: settingsPath, watch: watch)
    chosen.isTrusted = options.runsGit
    // A client that wants diagnostics is an editor.
    chosen.expectsHovers = options.wantsDiagnostics
    return chosen
  }

  var serverCapabilities: ServerCapabilities {
    ServerCapabilities(positionEncoding: encoding, providesDocumentSymbols: options.documentSymbols)
  }

  private var encoding: PositionEncoding { capabilities.positionEncodings.first ?? .utf16 }
}
