package struct InitializeRequest: Request {
  package struct Result: WireValue {
    package let capabilities: ServerCapabilities
    package let serverInfo: ProgramInfo

    package init(capabilities: ServerCapabilities, serverInfo: ProgramInfo) {
      self.capabilities = capabilities
      self.serverInfo = serverInfo
    }

    private enum Key: String, WireKey {
      case capabilities, serverInfo
    }

    package init(_ json: JSON) throws {
      capabilities = try json[Key.capabilities].decoded()
      serverInfo = try json[Key.serverInfo].decoded()
    }

    package var json: JSON { Key.object([.capabilities: capabilities.json, .serverInfo: serverInfo.json]) }
  }

  package static let method = "initialize"

  package let processID: Int?
  package let clientInfo: ProgramInfo?
  package let rootURI: String?
  package let rootPath: String?
  package let workspaceFolders: [WorkspaceFolder]
  package let capabilities: ClientCapabilities
  package let options: InitializationOptions

  package init(
    processID: Int? = nil, clientInfo: ProgramInfo? = nil, rootURI: String? = nil, rootPath: String? = nil,
    workspaceFolders: [WorkspaceFolder] = [], capabilities: ClientCapabilities = ClientCapabilities(),
    options: InitializationOptions = InitializationOptions()
  ) {
    self.processID = processID
    self.clientInfo = clientInfo
    self.rootURI = rootURI
    self.rootPath = rootPath
    self.workspaceFolders = workspaceFolders
    self.capabilities = capabilities
    self.options = options
  }

  private enum Key: String, WireKey {
    case processId, clientInfo, rootUri, rootPath, workspaceFolders, capabilities, initializationOptions
  }

  package init(_ json: JSON) throws {
    guard json.members != nil else { throw ResponseError.invalidParams("`params` must be an object.") }
    processID = json[Key.processId].int
    clientInfo = try json[Key.clientInfo].decoded()
    rootURI = json[Key.rootUri].string
    rootPath = json[Key.rootPath].string
    workspaceFolders = try json[Key.workspaceFolders].decoded()
    capabilities = try json[Key.capabilities].decoded()
    options = try json[Key.initializationOptions].decoded()
  }

  package var json: JSON {
    Key.object(
      [
        .processId: processID.json,
        .clientInfo: clientInfo.json,
        .rootUri: rootURI.json,
        .rootPath: rootPath.json,
        .workspaceFolders: workspaceFolders.json,
        .capabilities: capabilities.json,
        .initializationOptions: options.json,
      ], omittingNull: [.processId, .clientInfo, .rootUri, .rootPath])
  }
}

/// A client or a server.
package struct ProgramInfo: WireValue {
  package let name: String
  package let version: String?

  package init(name: String, version: String? = nil) {
    self.name = name
    self.version = version
  }

  private enum Key: String, WireKey {
    case name, version
  }

  package init(_ json: JSON) {
    name = json[Key.name].text
    version = json[Key.version].string
  }

  package var json: JSON { Key.object([.name: name.json, .version: version.json], omittingNull: [.version]) }
}

package struct WorkspaceFolder: WireValue {
  package let uri: String

  package init(uri: String) {
    self.uri = uri
  }

  private enum Key: String, WireKey {
    case uri
  }

  package init(_ json: JSON) {
    uri = json[Key.uri].text
  }

  package var json: JSON { Key.object([.uri: uri.json]) }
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
  /// Publish findings as diagnostics.
  package let diagnostics: Bool
  /// Nil follows the settings.
  package let watch: WatchMode?
  /// False for a folder that is not trusted: only a request that cannot do without git then runs it.
  package let runsGit: Bool

  package init(
    hoverImages: Bool = false, storyEvents: Bool = false, documentSymbols: Bool = false, config: String? = nil,
    diagnostics: Bool = true, watch: WatchMode? = nil, runsGit: Bool = true
  ) {
    self.hoverImages = hoverImages
    self.storyEvents = storyEvents
    self.documentSymbols = documentSymbols
    self.config = config
    self.diagnostics = diagnostics
    self.watch = watch
    self.runsGit = runsGit
  }

  private enum Key: String, WireKey {
    case hoverImages, storyEvents, documentSymbols, config, diagnostics, watch, git
  }

  package init(_ json: JSON) {
    hoverImages = json[Key.hoverImages].isTrue
    storyEvents = json[Key.storyEvents].isTrue
    documentSymbols = json[Key.documentSymbols].isTrue
    config = json[Key.config].string
    diagnostics = json[Key.diagnostics] != .bool(false)
    watch = try? WatchMode(json[Key.watch])
    runsGit = json[Key.git] != .bool(false)
  }

  package var json: JSON {
    Key.object(
      [
        .hoverImages: hoverImages.json,
        .storyEvents: storyEvents.json,
        .documentSymbols: documentSymbols.json,
        .config: config.json,
        .diagnostics: diagnostics.json,
        .watch: watch.json,
        .git: runsGit.json,
      ], omittingNull: [.config, .watch])
  }
}

package struct InitializedNotification: WireNotification, WithoutParams {
  package static let method = "initialized"

  package init() {}
}

package struct ShutdownRequest: Request, WithoutParams {
  package typealias Result = NoResult
  package static let method = "shutdown"

  package init() {}
}

package struct ExitNotification: WireNotification, WithoutParams {
  package static let method = "exit"

  package init() {}
}

package struct CancelNotification: WireNotification {
  package static let method = "$/cancelRequest"

  /// A number or a string.
  package let id: JSON

  package init(id: JSON) {
    self.id = id
  }

  private enum Key: String, WireKey {
    case id
  }

  package init(_ json: JSON) {
    id = json[Key.id]
  }

  package var json: JSON { Key.object([.id: id]) }
}
