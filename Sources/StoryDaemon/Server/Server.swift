import Platform
import StoryProtocol

/// What the command line gave, for where `initialize` is silent.
package struct ServerDefaults {
  let root: String?
  let settingsPath: String?
  let parentProcess: Int?

  package init(root: String? = nil, settingsPath: String? = nil, parentProcess: Int? = nil) {
    self.root = root
    self.settingsPath = settingsPath
    self.parentProcess = parentProcess
  }
}

/// The one owner of state. It takes events one at a time, in order, and keeps the LSP lifecycle.
final class Server {
  enum Event {
    case message(Message)
    /// A request that was cancelled while it waited.
    case cancelled(id: JSON)
    /// A watcher has news, or long work has.
    case watcherIsReady
    /// Carries the clock, so that tests need not wait.
    case timeHasPassed(until: Int)
    case inputEnded
  }

  /// The editor, without which the server has no reason to run.
  private struct Parent {
    static let checkInterval = 2000

    let process: Int
    let nextCheck: Int
  }

  private let defaults: ServerDefaults
  private let outbox: Outbox
  private let longRequests: LongRequests
  private let takeResponses: () -> [Message]
  private var session: Session?
  private var isShutDown = false
  private var parent: Parent?
  /// Set when the process should end.
  private(set) var exitStatus: Int32?

  /// `takeResponses` gives the client's responses that have come since the current event, without waiting for any.
  init(
    _ defaults: ServerDefaults = ServerDefaults(), takeResponses: @escaping () -> [Message] = { [] },
    deliver: @escaping (Message) -> Void
  ) {
    self.takeResponses = takeResponses
    self.defaults = defaults
    outbox = Outbox(deliver)
    longRequests = LongRequests(outbox)
    watchParent(defaults.parentProcess)
  }

  /// What to wait for besides input.
  var descriptors: [Int32] {
    let watchers = session?.workspaces.folders.compactMap(\.watcherDescriptor) ?? []
    return watchers + longRequests.descriptors + (session?.publisher.descriptors ?? [])
  }

  var deadline: Int? { [session?.deadline, nextParentCheck].compactMap { $0 }.min() }

  /// Whether a request is being answered off the loop.
  var isWorking: Bool { !longRequests.descriptors.isEmpty }

  var nextParentCheck: Int? { parent?.nextCheck }

  func handle(_ event: Event) {
    switch event {
    case .message(.request(let id, let method, let params)): respond(to: method, params, id: id)
    case .message(.notification(ExitNotification.method, _)), .inputEnded: end()
    case .message(.notification(CancelNotification.method, let params)):
      longRequests.cancel(id: params["id"])
    case .message(.notification(let method, let params)): take(method, params)
    case .message(.response(let id, let result)): outbox.take(response: .response(id: id, result))
    case .message(let invalid): outbox.send(invalid)
    case .cancelled(let id): outbox.send(.response(id: id, .failure(.cancelled)))
    case .watcherIsReady:
      session?.workspaces.drainWatchers()
      session?.publisher.collectVerdicts()
      if let session { longRequests.collect(in: session) }
    case .timeHasPassed(let now):
      checkParent(at: now)
      session?.runWork(dueAt: now)
    }
    session?.publisher.schedule()
  }

  private func respond(to method: String, _ params: JSON, id: JSON) {
    do {
      switch try answer(method, params) {
      case .now(let result): outbox.send(.response(id: id, .success(result)))
      case .later(let answer): try longRequests.start(answer, id: id)
      }
    } catch {
      outbox.send(.response(id: id, .failure(ResponseError(wrapping: error))))
    }
  }

  private func answer(_ method: String, _ params: JSON) throws -> Answer {
    if isShutDown { throw ResponseError(ResponseError.Code.invalidRequest, "The server is shut down; send `exit`.") }
    if method == InitializeRequest.method { return .now(try initialize(params).json) }
    guard let session else { throw ResponseError(ResponseError.Code.serverNotInitialized, "Send `initialize` first.") }
    guard method == ShutdownRequest.method else { return try session.answer(method, params) }
    longRequests.cancel(id: nil)
    self.session = nil
    outbox.ignoreLateResponses()
    isShutDown = true
    return .now(NoResult().json)
  }

  private func initialize(_ params: JSON) throws -> InitializeRequest.Result {
    guard session == nil else {
      throw ResponseError(ResponseError.Code.invalidRequest, "`initialize` was sent already.")
    }
    let request = try InitializeRequest(params)
    let started = Session(request, defaults: defaults, outbox: outbox, takeResponses: takeResponses)
    session = started
    watchParent(request.processId)
    let info = ProgramInfo(name: "stories-lsp", version: EmbeddedServer.version)
    return InitializeRequest.Result(capabilities: started.client.serverCapabilities, serverInfo: info)
  }

  /// A notification has no reply, so a mistake in one goes to the log.
  private func take(_ method: String, _ params: JSON) {
    do {
      try session?.take(method, params)
    } catch {
      outbox.log(.error, "`\(method)` was ignored: \(ResponseError(wrapping: error).message)")
    }
  }

  private func end() {
    longRequests.cancel(id: nil)
    exitStatus = isShutDown ? 0 : 1
  }

  /// A process that cannot be seen from the start runs in another container, and is not watched.
  private func watchParent(_ process: Int?) {
    guard let process, process > 0, System.isRunning(process) else { return }
    parent = Parent(process: process, nextCheck: System.now + Parent.checkInterval)
  }

  func checkParent(at now: Int) {
    guard let parent, parent.nextCheck <= now else { return }
    guard System.isRunning(parent.process) else { return end() }
    self.parent = Parent(process: parent.process, nextCheck: now + Parent.checkInterval)
  }
}

extension ResponseError {
  static var cancelled: ResponseError { ResponseError(Code.requestCancelled, "The request was cancelled.") }

  init(wrapping error: any Error) {
    self = error as? ResponseError ?? ResponseError(Code.internalError, "\(error)")
  }
}
