import Platform
import StoryProtocol

package let serverVersion = "0.1.0"

/// What the command line gave, for where `initialize` is silent.
package struct ServerDefaults {
  let root: String?
  let settingsPath: String?
  let parentProcess: Int?

  package init(root: String? = nil, settingsPath: String? = nil, parentProcess: Int? = nil) {
    (self.root, self.settingsPath, self.parentProcess) = (root, settingsPath, parentProcess)
  }
}

/// The one owner of state. It takes events one at a time, in order, and keeps the LSP lifecycle.
final class Server {
  enum Event {
    case message(Message)
    /// A request that was cancelled while it waited.
    case cancelled(id: JSON)
    case watcherHasNews
    /// Carries the clock, so that tests need not wait.
    case timeHasPassed(until: Int)
    case inputEnded
  }

  private static let parentCheckInterval = 2000

  private let defaults: ServerDefaults
  private let outbox: Outbox
  private var session: Session?
  private var isShutDown = false
  private var parent: (process: Int, nextCheck: Int)?
  /// Set when the process should end.
  private(set) var exitStatus: Int32?

  init(_ defaults: ServerDefaults = ServerDefaults(), deliver: @escaping (Message) -> Void) {
    (self.defaults, outbox) = (defaults, Outbox(deliver))
    watchParent(defaults.parentProcess)
  }

  /// What to wait for besides input.
  var descriptors: [Int32] { session?.folders.compactMap(\.watcher.descriptor) ?? [] }

  var deadline: Int? { [session?.deadline, parent?.nextCheck].compactMap { $0 }.min() }

  func handle(_ event: Event) {
    switch event {
    case .message(.request(let id, let method, let params)): outbox.send(.response(id: id, answer(method, params)))
    case .message(.notification("exit", _)), .inputEnded: end()
    case .message(.notification(let method, let params)): take(method, params)
    case .message(.response): break
    case .message(let invalid): outbox.send(invalid)
    case .cancelled(let id):
      let error = ResponseError(ResponseError.Code.requestCancelled, "The request was cancelled.")
      outbox.send(.response(id: id, .failure(error)))
    case .watcherHasNews: session?.drainWatchers()
    case .timeHasPassed(let now):
      checkParent(at: now)
      session?.runWork(dueAt: now)
    }
    session?.scheduleNews()
  }

  private func answer(_ method: String, _ params: JSON) -> Result<JSON, ResponseError> {
    let refuse = { (code: Int, message: String) in Result<JSON, _>.failure(ResponseError(code, message)) }
    if isShutDown { return refuse(ResponseError.Code.invalidRequest, "The server is shut down; send `exit`.") }
    if method == "initialize" {
      guard session == nil else { return refuse(ResponseError.Code.invalidRequest, "`initialize` was sent already.") }
      guard params.members != nil else { return .failure(.invalidParams("`params` must be an object.")) }
      let started = Session(params, defaults: defaults, outbox: outbox)
      session = started
      watchParent(params["processId"].int)
      let info: JSON = ["name": "stories-lsp", "version": serverVersion.json]
      return .success(["capabilities": started.client.serverCapabilities, "serverInfo": info])
    }
    guard let session else { return refuse(ResponseError.Code.serverNotInitialized, "Send `initialize` first.") }
    if method == "shutdown" {
      (self.session, isShutDown) = (nil, true)
      return .success(.null)
    }
    return Result { try session.answer(method, params) }.mapError {
      $0 as? ResponseError ?? ResponseError(ResponseError.Code.internalError, "\($0)")
    }
  }

  /// A notification has no reply, so a mistake in one goes to the log.
  private func take(_ method: String, _ params: JSON) {
    do {
      try session?.take(method, params)
    } catch {
      outbox.log(.error, "`\(method)` was ignored: \((error as? ResponseError)?.message ?? "\(error)")")
    }
  }

  private func end() { exitStatus = isShutDown ? 0 : 1 }

  /// A process that cannot be seen from the start runs in another container, and is not watched.
  private func watchParent(_ process: Int?) {
    guard let process, process > 0, System.isRunning(process) else { return }
    parent = (process, System.now + Self.parentCheckInterval)
  }

  private func checkParent(at now: Int) {
    guard let (process, nextCheck) = parent, nextCheck <= now else { return }
    if System.isRunning(process) { parent = (process, now + Self.parentCheckInterval) } else { end() }
  }
}
