/// Carries messages to a server and back.
package protocol Transport: AnyObject {
  func send(_ message: Message)
  /// Waits for the next message. Nil means that the server is gone.
  func receive() -> Message?
}

/// A synchronous JSON-RPC client, used by the command line and by the tests.
package final class Client {
  private let transport: any Transport
  private var lastID = 0
  /// Called with each notification and request from the server. Requests are answered with null.
  package var onMessage: (_ method: String, _ params: JSON) -> Void = { _, _ in }

  package init(_ transport: any Transport) { self.transport = transport }

  @discardableResult
  package func send<R: Request>(_ request: R) throws -> R.Result {
    try R.Result(self.request(R.method, request.json))
  }

  package func send<N: WireNotification>(_ notification: N) { notify(N.method, notification.json) }

  /// Sends any method, and returns its result as it came.
  @discardableResult
  package func request(_ method: String, _ params: JSON = [:]) throws -> JSON {
    lastID += 1
    transport.send(.request(id: lastID.json, method: method, params: params))
    while let message = receive() {
      guard case .response(let id, let result) = message else { continue }
      // A request that the server could not read is refused without an id.
      if id == lastID.json || id.isNull { return try result.get() }
    }
    throw ResponseError(ResponseError.Code.internalError, "The server ended before it answered `\(method)`.")
  }

  package func notify(_ method: String, _ params: JSON = [:]) {
    transport.send(.notification(method: method, params: params))
  }

  /// Waits for a notification and returns its params, or nil if the server ends first.
  package func awaitNotification(_ method: String) -> JSON? {
    while let message = receive() {
      if case .notification(method, let params) = message { return params }
    }
    return nil
  }

  private func receive() -> Message? {
    guard let message = transport.receive() else { return nil }
    if case .notification(let method, let params) = message { onMessage(method, params) }
    if case .request(let id, let method, let params) = message {
      onMessage(method, params)
      transport.send(.response(id: id, .success(.null)))
    }
    return message
  }
}
