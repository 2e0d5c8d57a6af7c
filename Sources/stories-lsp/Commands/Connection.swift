import Basics
import Platform
import StoryDaemon
import StoryProtocol

/// A client of a server in this process. Commands learn everything through it, as a plugin would.
struct Connection {
  let client: Client
  let root: String
  let settingsFindings: [JSON]
  private let invocation: Invocation

  /// Ends with status 2 on bad settings, unless the command `reportsSettings` itself.
  init(_ invocation: Invocation, watches: Bool = false, reportsSettings: Bool = false) throws {
    let console = invocation.console
    self.invocation = invocation
    root = invocation["root"].map(console.absolute) ?? SettingsFile.root(around: console.workingFolder)
    guard FileSystem.stamp(of: root, followingLink: true)?.type == .folder else {
      throw Failure.usage("\(invocation["root"] ?? root) is not a folder; pass the project's folder to `--root`")
    }
    var options: JSON = ["diagnostics": false, "storyEvents": watches.json]
    if !watches { options["watch"] = "off" }
    if let path = invocation["config"].map(console.absolute) {
      options["config"] = (path.relative(to: root) ?? path).json
    }
    let server = InProcessServer()
    server.onNotification = { method, params in
      if method == "$/progress" { console.progress(params["value"]["message"].string.map { "Reading \($0)" }) }
    }
    client = Client(server)
    let capabilities: JSON = [
      "general": ["positionEncodings": [invocation.columnEncoding.json]],
      "window": ["workDoneProgress": console.showsProgress.json],
    ]
    try client.request(
      "initialize", ["rootUri": URI.file(root).json, "capabilities": capabilities, "initializationOptions": options])
    client.notify("initialized")
    settingsFindings = try client.request("stories/checkSettings")["findings"].elements
    guard !reportsSettings else { return }
    try reportSettings()
  }

  /// The workspace's entry in `stories/status`.
  var status: JSON { (try? client.request("stories/status"))?["folders"].elements.first ?? .null }

  var hasBadSettings: Bool { settingsFindings.contains { $0["code"] == "config-invalid" } }

  func reportSettings() throws {
    try note(settingsFindings)
    if hasBadSettings { throw Failure.usage(nil) }
  }

  private func note(_ findings: [JSON]) throws {
    for finding in try findings.map(FindingInfo.init) {
      invocation.console.note(FindingReport(self, colors: invocation.console.errorColors).text(finding))
    }
  }

  /// Sends a request. With `--json` it prints the result and returns nil.
  func query(_ method: String, _ params: JSON = [:]) throws -> JSON? {
    let result = try client.request(method, params)
    try note(result["skipped"].elements)
    guard invocation.has("json") else { return result }
    invocation.console.print(result)
    return nil
  }

  /// Every story as `stories/show` gives it. One that is deleted meanwhile is left out.
  func storiesInFull(kind: String? = nil, progress: (Int, Int) -> Void = { _, _ in }) throws -> [StoryInfo] {
    let listed = try client.request("stories/list")["stories"].elements.filter {
      kind == nil || $0["kind"].string == kind
    }
    return try listed.enumerated().compactMap { index, story in
      if index % 500 == 499 { progress(index + 1, listed.count) }
      return try (try? client.request("stories/show", ["story": story["id"]])).map(StoryInfo.init)
    }
  }

  func absolute(_ path: String) -> String { path.hasPrefix("/") ? path : root.appendingPath(path).normalizedPath }

  /// A workspace path as it opens from the current folder: relative inside the workspace, absolute outside it.
  func shown(_ path: String) -> String {
    let here = invocation.console.workingFolder
    guard !path.hasPrefix("/"), let inner = here.relative(to: root) else { return absolute(path) }
    if inner.isEmpty { return path.nonEmpty ?? "." }
    let shared = zip(inner.pieces("/"), path.pieces("/")).prefix { $0 == $1 }.count
    let climb = Array(repeating: "..", count: inner.pieces("/").count - shared)
    return (climb + path.pieces("/").dropFirst(shared)).joined(separator: "/").nonEmpty ?? "."
  }

  /// `path:line:column`, counted from 1.
  func place(_ location: Location) -> String {
    let path = URI.path(of: location.uri) ?? location.uri
    return
      "\(shown(path.relative(to: root) ?? path)):\(location.range.start.line + 1):\(location.range.start.character + 1)"
  }
}

extension Invocation {
  /// Xcode counts columns in bytes. JSON and SARIF count UTF-16 units, and so does text, to agree with them.
  fileprivate var columnEncoding: String { self["format"] == "xcode" && !has("json") ? "utf-8" : "utf-16" }
}
