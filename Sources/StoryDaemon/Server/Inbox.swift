import StoryProtocol

/// Turns input into events, in order.
struct Inbox {
  private var reader = FrameReader()
  private var events: ArraySlice<Server.Event> = []
  private(set) var isClosed = false
  /// Why the input could not be read on.
  private(set) var fault: String?

  var isEmpty: Bool { events.isEmpty }

  /// Nil is the end of the input.
  mutating func add(_ bytes: [UInt8]?) {
    guard let bytes else { return close() }
    for frame in reader.frames(adding: bytes) {
      switch frame {
      case .body(let body): add(Message(parsing: body))
      case .tooLarge(let size):
        refuse("A message of \(size) bytes is over the limit of \(FrameReader.bodyLimit >> 20) MiB and was skipped.")
      case .broken(let problem):
        let fault = "The input is not LSP: \(problem). Start each message with `Content-Length: N` and an empty line."
        self.fault = fault
        refuse(fault)
        close()
      }
    }
  }

  mutating func next() -> Server.Event? {
    // A slice keeps its whole storage alive.
    defer { if events.isEmpty { events = [] } }
    return events.popFirst()
  }

  private mutating func add(_ message: Message) {
    if case .notification(CancelNotification.method, let params) = message {
      cancel(CancelNotification(params).id)
    } else {
      events.append(.message(message))
    }
  }

  /// The requests of the lifecycle cannot be cancelled.
  private mutating func cancel(_ cancelled: JSON) {
    let waiting = events.lastIndex { event in
      guard case .message(.request(let id, let method, _)) = event else { return false }
      return id == cancelled && method != InitializeRequest.method && method != ShutdownRequest.method
    }
    if let waiting { events[waiting] = .cancelled(id: cancelled) }
  }

  private mutating func refuse(_ problem: String) {
    events.append(.message(.invalid(id: .null, ResponseError(ResponseError.Code.invalidRequest, problem))))
  }

  private mutating func close() {
    isClosed = true
    events.append(.inputEnded)
  }
}
