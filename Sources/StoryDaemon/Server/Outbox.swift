import Platform
import StoryProtocol
import Threads

/// Everything that the server sends. It never waits for the answer to a request of its own.
///
/// Any thread may send: `lock` guards all that can change, and `deliver` gets one message at a time.
final class Outbox: @unchecked Sendable {
  /// Learns whether the client agreed to a request.
  typealias ResponseHandler = @Sendable (_ isAccepted: Bool) -> Void

  private let deliver: (Message) -> Void
  private let lock = Lock()
  private var lastID = 0
  /// By the id of the request.
  private var responseHandlers: [String: ResponseHandler] = [:]

  init(_ deliver: @escaping (Message) -> Void) { self.deliver = deliver }

  func send(_ message: Message) { lock.holding { deliver(message) } }

  func notify<Notification: WireNotification>(_ notification: Notification) {
    send(.notification(method: Notification.method, params: notification.json))
  }

  func request<Asked: Request>(_ request: Asked, onResponse: ResponseHandler? = nil) {
    let id = newToken()
    lock.holding { responseHandlers[id] = onResponse }
    send(.request(id: id.json, method: Asked.method, params: request.json))
  }

  /// Passes a response on to whoever made the request.
  func take(response: Message) {
    guard case .response(.string(let id), let result) = response else { return }
    guard let handler = lock.holding({ responseHandlers.removeValue(forKey: id) }) else { return }
    switch result {
    case .success: handler(true)
    case .failure: handler(false)
    }
  }

  func ignoreLateResponses() { lock.holding { responseHandlers = [:] } }

  func newToken() -> String {
    lock.holding {
      lastID += 1
      return "stories-\(lastID)"
    }
  }

  func show(_ type: MessageType, _ text: String) { notify(ShowMessageNotification(type: type, message: text)) }

  func log(_ type: MessageType, _ text: String) { notify(LogMessageNotification(type: type, message: text)) }
}
