import StoryProtocol

/// Everything that the server sends. It never waits for the answer to a request of its own.
final class Outbox {
  private let deliver: (Message) -> Void
  private var lastID = 0

  init(_ deliver: @escaping (Message) -> Void) { self.deliver = deliver }

  func send(_ message: Message) { deliver(message) }

  func notify<Notification: WireNotification>(_ notification: Notification) {
    send(.notification(method: Notification.method, params: notification.json))
  }

  func request<Asked: Request>(_ request: Asked) {
    // LSP wants no params at all where a request has none.
    let params = request is any WithoutParams ? JSON.null : request.json
    send(.request(id: newToken().json, method: Asked.method, params: params))
  }

  func newToken() -> String {
    lastID += 1
    return "stories-\(lastID)"
  }

  func show(_ type: MessageType, _ text: String) { notify(ShowMessageNotification(type: type, message: text)) }

  func log(_ type: MessageType, _ text: String) { notify(LogMessageNotification(type: type, message: text)) }
}
