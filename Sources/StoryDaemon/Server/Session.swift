import Basics
import Platform
import SourceModel
import StoryProtocol
import StoryWorkspace
import Threads

/// The state between `initialize` and `shutdown`.
final class Session {
  let client: ClientProfile
  let outbox: Outbox
  let workspaces: Workspaces
  let publisher: Publisher
  /// Whether the editor reports changes to files. Its answer to our request may come on any thread.
  let editorWatches = Guarded(false)
  private lazy var imageCache = ImageCache(outside: workspaces.folders.map(\.folder.root))

  init(_ request: InitializeRequest, defaults: ServerDefaults, outbox: Outbox, takeResponses: @escaping () -> [Message])
  {
    self.outbox = outbox
    client = ClientProfile(request, defaults: defaults)
    let progress = client.capabilities.showsProgress ? ScanProgress(outbox, takeResponses: takeResponses) : nil
    let roots = Self.rootURIs(in: request, defaults: defaults).compactMap(AbsolutePath.init(uri:))
    workspaces = Workspaces(roots: roots, options: client.workspaceOptions) { done, total in
      progress?.report(done: done, total: total)
    }
    publisher = Publisher(workspaces, client: client, outbox: outbox)
  }

  /// When there is work to do though no message comes.
  var deadline: Int? { (workspaces.folders.map(nextPoll) + [publisher.deadline]).compactMap { $0 }.min() }

  var handlers: Handlers { Handlers(workspaces, client: client, outbox: outbox, imageCache: imageCache) }

  func runWork(dueAt now: Int) {
    guard let deadline, deadline <= now else { return }
    for folder in workspaces.folders {
      if let nextPoll = nextPoll(of: folder), nextPoll <= now { folder.noteAnythingChanged() }
    }
    publisher.publish()
  }

  func answer(_ method: String, _ params: JSON) throws -> Answer {
    guard let route = Route.named(method) else {
      var message = "There is no method `\(method)`."
      if let nearest = nearestSpelling(to: method, among: Route.all.map(\.method)) {
        message += " Did you mean `\(nearest)`?"
      }
      throw ResponseError(ResponseError.Code.methodNotFound, message)
    }
    guard params.isNull || params.members != nil else {
      throw ResponseError.invalidParams("`params` must be an object.")
    }
    return try route.answer(self, params)
  }

  private func nextPoll(of folder: Reconciler) -> Int? {
    folder.nextPoll(editorWatches: client.reportsAllChanges && editorWatches.use { $0 })
  }

  /// LSP has had three ways to name the root. The newest counts.
  private static func rootURIs(in request: InitializeRequest, defaults: ServerDefaults) -> [String] {
    if !request.workspaceFolders.isEmpty { return request.workspaceFolders.map(\.uri) }
    if let uri = request.rootUri { return [uri] }
    guard let path = request.rootPath ?? defaults.root else { return [] }
    return [URI.file(path)]
  }
}
