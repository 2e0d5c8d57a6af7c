import Basics
import Platform
import Site
import StoryDaemon
import StoryProtocol

/// A client of a server in this process. Commands learn everything through it, as a plugin would.
struct Connection: SiteHost {
  /// For a request that compares images.
  static let progressToken: JSON = "command"

  let client: Client
  let paths: PathDisplay
  let settingsFindings: [FindingInfo]
  private let invocation: Invocation

  /// Ends with a usage error on bad settings, unless the command `reportsSettings` itself. A command that does not
  /// look at the work tree says so with `scans`.
  init(
    _ invocation: Invocation, watches: Bool = false, reportsSettings: Bool = false, scans: Bool = true,
    columns: PositionEncoding = .utf16
  ) throws {
    let console = invocation.console
    let root = try Self.root(of: invocation)
    self.invocation = invocation
    paths = PathDisplay(root: root, workingFolder: console.workingFolder)
    let server = EmbeddedServer.start { progress in
      guard let message = progress.value.message?.nonEmpty else { return console.clearProgress() }
      console.progress("\(progress.token == Self.progressToken ? "Comparing" : "Reading") \(message)")
    }
    client = Client(server)
    console.keepUntilExit(client)
    // `--json` passes a rename's `edit` on, whole.
    let capabilities = ClientCapabilities(
      positionEncodings: [columns], showsProgress: console.showsProgress, readsDocumentChanges: true,
      fileOperations: ["rename", "delete"])
    let options = InitializationOptions(
      storyEvents: watches, config: invocation.absolutePath(.config).map(paths.forServer),
      watch: watches ? nil : .off)
    try client.send(InitializeRequest(rootURI: URI.file(root.text), capabilities: capabilities, options: options))
    guard scans || invocation.has(.config) else {
      settingsFindings = []
      return
    }
    client.send(InitializedNotification())
    settingsFindings = try client.send(CheckSettingsRequest()).findings
    if !reportsSettings { try reportSettings() }
  }

  static func root(of invocation: Invocation) throws -> AbsolutePath {
    let workingFolder = invocation.console.workingFolder
    let root = invocation.absolutePath(.root) ?? EmbeddedServer.workspaceRoot(around: workingFolder)
    guard FileSystem.stamp(of: root, followingLink: true)?.type == .folder else {
      throw Failure.usage("\(invocation[.root] ?? root.text) is not a folder; pass the project's folder to `--root`")
    }
    return root
  }

  var root: AbsolutePath { paths.root }

  func note(_ text: String) { invocation.console.note(text: text) }

  func showProgress(_ text: String) { invocation.console.progress(text) }

  var hasBadSettings: Bool { settingsFindings.contains { $0.code == FindingInfo.invalidSettingsCode } }

  /// Prints what is wrong with the settings, and ends the command if they cannot be used.
  func reportSettings() throws {
    note(settingsFindings)
    if hasBadSettings { throw Failure.usage() }
  }

  /// Sends the request that is a command's answer. With `--json` it prints the result as it came, and returns nil.
  func query<R: Request>(_ request: R) throws -> R.Result? {
    let result = try client.request(R.method, request.json)
    invocation.console.keepUntilExit(result)
    note(try SkippedFiles(result).skipped)
    guard invocation.has(.json) else { return try R.Result(result) }
    invocation.console.print(json: result)
    return nil
  }

  /// The workspace's entry in `stories/status`.
  func status() throws -> FolderStatus {
    guard let folder = try client.send(StatusRequest()).folders.first else {
      throw Failure.usage("the server has no workspace")
    }
    return folder
  }

  func reportUnread() throws -> [UnreadInfo] {
    let unread = try client.send(UnreadRequest()).unread
    for source in unread {
      let advice = "Fix it, or add it to `sources.exclude`."
      invocation.console.note("\(paths.shown(source.path)): warning: not read: \(source.cause). \(advice)")
    }
    return unread
  }

  func storiesInFull(kind: String? = nil, progress: ProgressHandler = { _, _ in }) throws -> [StoryInfo] {
    storiesInFull(ids: try client.send(ListRequest(kind: kind)).stories.map(\.id), progress: progress)
  }

  func storiesInFull(ids: [String], progress: ProgressHandler) -> [StoryInfo] {
    // Drawing the count for each story would take longer than reading it.
    let storiesPerReport = 500
    var stories: [StoryInfo] = []
    for (number, id) in zip(1..., ids) {
      if number.isMultiple(of: storiesPerReport) { progress(number, ids.count) }
      if let full = try? client.send(ShowRequest(story: id)) { stories.append(full) }
    }
    return stories
  }

  private func note(_ findings: [FindingInfo]) {
    let report = TextReport(paths: paths, colors: invocation.console.errorColors)
    for finding in findings { invocation.console.note(lines: report.lines(finding)) }
  }
}
