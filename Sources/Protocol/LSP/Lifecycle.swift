package struct InitializeRequest: Request {
  package struct Result: WireValue {
    package let capabilities: ServerCapabilities
    package let serverInfo: ProgramInfo

    package init(capabilities: ServerCapabilities, serverInfo: ProgramInfo) {
      self.capabilities = capabilities
      self.serverInfo = serverInfo
    }
  }

  package static let method = "initialize"

  package let processId: Int?
  package let clientInfo: ProgramInfo?
  package let rootUri: String?
  package let rootPath: String?
  package let workspaceFolders: [WorkspaceFolder]
  package let capabilities: ClientCapabilities
  package let initializationOptions: InitializationOptions

  package init(rootURI: String, capabilities: ClientCapabilities, options: InitializationOptions) {
    processId = nil
    clientInfo = nil
    rootUri = rootURI
    rootPath = nil
    workspaceFolders = []
    self.capabilities = capabilities
    initializationOptions = options
  }
}

/// A client or a server.
package struct ProgramInfo: WireValue {
  package let name: String
  @OmittedIfEmpty package var version: String?

  package init(name: String, version: String? = nil) {
    self.name = name
    self.version = version
  }
}

package struct WorkspaceFolder: WireValue {
  package let uri: String
}

/// The options of this server's own.
package struct InitializationOptions: WireValue {
  /// Hovers hold pictures and links.
  package let hoverImages: Bool
  /// Send `stories/didChange`.
  package let storyEvents: Bool
  /// Advertise the outline.
  package let documentSymbols: Bool
  /// The settings file: absolute, or relative to each folder.
  package let config: String?
  /// Nil follows the settings.
  package let watch: WatchMode?
  private let diagnostics: Bool?
  private let git: Bool?

  /// For a client that takes no diagnostics.
  package init(storyEvents: Bool, config: String?, watch: WatchMode?) {
    hoverImages = false
    self.storyEvents = storyEvents
    documentSymbols = false
    self.config = config
    self.watch = watch
    diagnostics = false
    git = true
  }

  package var wantsDiagnostics: Bool { diagnostics != false }

  /// False for a folder that is not trusted: only a request that cannot do without git then runs it.
  package var runsGit: Bool { git != false }
}

package struct InitializedNotification: WireNotification {
  package static let method = "initialized"

  package init() {}
}

package struct ShutdownRequest: Request {
  package typealias Result = NoResult
  package static let method = "shutdown"

  package init() {}
}

package struct ExitNotification: WireNotification {
  package static let method = "exit"

  package init() {}
}

package struct CancelNotification: WireNotification {
  package static let method = "$/cancelRequest"
}
