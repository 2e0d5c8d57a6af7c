import Basics
import SourceModel
import StoryProtocol
import Storyboards

extension Session {
  typealias Handler = (Session) -> (JSON) throws -> JSON

  /// Every request that is answered. A test checks that `docs/protocol.md` names each.
  static var requests: [String: Handler] {
    [
      "textDocument/hover": hover, "textDocument/definition": definition, "textDocument/references": references,
      "textDocument/completion": completion,
      "textDocument/documentSymbol": documentSymbols, "workspace/symbol": workspaceSymbols,
      "textDocument/codeLens": codeLenses, "textDocument/codeAction": codeActions,
      "workspace/executeCommand": executeCommand,
      "stories/list": list, "stories/show": show, "stories/locate": locate, "stories/snapshots": snapshots,
      "stories/check": check, "stories/status": status, "stories/checkSettings": checkSettings, "stories/sync": sync,
      "stories/views": views, "stories/style": style,
      "stories/storyboards": storyboards, "stories/storyboardGraph": storyboardGraph,
      "stories/storyboardSuggest": storyboardSuggest, "stories/storyboardSplit": storyboardSplit,
    ]
  }

  func answer(_ method: String, _ params: JSON) throws -> JSON {
    guard let handler = Self.requests[method] else {
      let advice = nearestSpelling(to: method, among: Self.requests.keys).map { " Did you mean `\($0)`?" } ?? ""
      throw ResponseError(ResponseError.Code.methodNotFound, "There is no method `\(method)`.\(advice)")
    }
    guard params.isNull || params.members != nil else {
      throw ResponseError.invalidParams("`params` must be an object.")
    }
    refresh()
    return try handler(self)(params)
  }

  func take(_ method: String, _ params: JSON) throws {
    let uri = { try params["textDocument"].requiredString("uri") }
    switch method {
    case "initialized": start()
    case "textDocument/didOpen": try open(params["textDocument"])
    case "textDocument/didChange": try change(uri(), params.requiredArray("contentChanges"))
    case "textDocument/didClose": close(try uri())
    case "textDocument/didSave": noteChange(try uri())
    case "workspace/didChangeWatchedFiles":
      for change in try params.requiredArray("changes") { noteChange(change["uri"].text) }
    case "workspace/didChangeWorkspaceFolders":
      let uris = { (key: String) in params["event"][key].elements.map { $0["uri"].text } }
      changeFolders(adding: uris("added"), removing: uris("removed"))
    default: break
    }
  }

  private func start() {
    if client.registersWatchers {
      let patterns = [
        "**/*.{swift,m,mm,png,jpg,jpeg,heic,json,yaml,yml,storyboard,strings,xcstrings,resolved,lock,xcscheme,xctestplan}",
        "**/.gitignore",
        "**/.stories.yaml", "**/.prefire.yml",
      ]
      // A folder that is moved or deleted is reported under its own name alone.
      let watchers: [JSON] = patterns.map { ["globPattern": $0.json] } + [["globPattern": "**/*", "kind": 5]]
      let registration: JSON = [
        "id": "stories-files", "method": "workspace/didChangeWatchedFiles",
        "registerOptions": ["watchers": watchers.json],
      ]
      outbox.request("client/registerCapability", ["registrations": [registration]])
    }
    refresh()
  }

  private func sync(_ params: JSON) -> JSON {
    for folder in folders { folder.noteAnythingChanged() }
    publishNews()
    return .null
  }
}
