import Platform
import StoryProtocol

/// The server inside its client's process, as the command line and the tests run it.
package final class InProcessServer: Transport {
  private var replies: ArraySlice<Message> = []
  /// The client cannot answer while the server is at work, so progress bars are accepted for it.
  private var acceptances: [Message] = []
  private lazy var server = Server(
    takeResponses: { [unowned self] in takeAcceptances() }, deliver: { [unowned self] in deliver($0) })
  /// Sees each notification at the moment it is sent, which progress cannot wait for.
  package var onNotification: (_ method: String, _ params: JSON) -> Void = { _, _ in }

  package init() {}

  package func send(_ message: Message) { server.handle(.message(message)) }

  /// With no reply waiting, this runs the server's watchers and timers until there is one.
  package func receive() -> Message? {
    while replies.isEmpty, server.exitStatus == nil, !server.descriptors.isEmpty || server.deadline != nil {
      let ready = System.wait(for: server.descriptors, until: server.deadline)
      server.handle(ready.isEmpty ? .timeHasPassed(until: System.now) : .watcherIsReady)
    }
    defer { if replies.isEmpty { replies = [] } }
    return replies.popFirst()
  }

  private func deliver(_ message: Message) {
    if case .request(let id, CreateProgressRequest.method, _) = message {
      return acceptances.append(.response(id: id, .success(.null)))
    }
    if case .notification(let method, let params) = message { onNotification(method, params) }
    replies.append(message)
  }

  private func takeAcceptances() -> [Message] {
    defer { acceptances = [] }
    return acceptances
  }
}
