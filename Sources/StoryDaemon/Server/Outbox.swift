import StoryProtocol

/// Everything that the server sends. It never waits for the answer to a request of its own.
final class Outbox {
  private let deliver: (Message) -> Void
  private var lastID = 0

  init(_ deliver: @escaping (Message) -> Void) { self.deliver = deliver }

  func send(_ message: Message) { deliver(message) }

  func notify(_ method: String, _ params: JSON) { send(.notification(method: method, params: params)) }

  func request(_ method: String, _ params: JSON = .null) {
    send(.request(id: newToken(), method: method, params: params))
  }

  func newToken() -> JSON {
    lastID += 1
    return "stories-\(lastID)"
  }

  func show(_ type: MessageType, _ text: String) {
    notify("window/showMessage", ["type": type.json, "message": text.json])
  }

  func log(_ type: MessageType, _ text: String) {
    notify("window/logMessage", ["type": type.json, "message": text.json])
  }
}
