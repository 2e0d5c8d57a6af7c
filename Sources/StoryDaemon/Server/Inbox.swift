import StoryProtocol

/// Turns input into events, in order.
struct Inbox {
  /// Far more than an editor sends ahead of the answers.
  static let byteLimit = 8 << 20

  private var reader = FrameReader()
  private var events: ArraySlice<Server.Event> = []
  /// How much has come since no event was waiting.
  private var byteCount = 0
  private(set) var isClosed = false
  /// Whether `exit` or the end of the input has come.
  private(set) var holdsEnd = false
  /// Why the input could not be read on.
  private(set) var fault: String?

  var isEmpty: Bool { events.isEmpty }

  /// No more should be added until the events have been taken.
  var isFull: Bool { !isEmpty && byteCount > Self.byteLimit }

  /// Nil is the end of the input.
  mutating func add(_ bytes: [UInt8]?) {
    guard let bytes else { return close() }
    if isEmpty { byteCount = 0 }
    byteCount += bytes.count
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

  /// Takes the client's responses out of turn.
  mutating func takeResponses() -> [Message] {
    var responses: [Message] = []
    var others: ArraySlice<Server.Event> = []
    for event in events {
      if case .message(let message) = event, case .response = message {
        responses.append(message)
      } else {
        others.append(event)
      }
    }
    events = others
    return responses
  }

  private mutating func add(_ message: Message) {
    if case .notification(ExitNotification.method, _) = message { holdsEnd = true }
    if case .notification(CancelNotification.method, let params) = message {
      // A request that no longer waits may be at work off the loop, which the server knows.
      if cancelWaiting(params["id"]) { return }
    }
    events.append(.message(message))
  }

  /// Returns whether the request was waiting. Those of the lifecycle cannot be cancelled.
  private mutating func cancelWaiting(_ cancelled: JSON) -> Bool {
    let waiting = events.lastIndex { event in
      guard case .message(.request(let id, let method, _)) = event else { return false }
      return id == cancelled && method != InitializeRequest.method && method != ShutdownRequest.method
    }
    if let waiting { events[waiting] = .cancelled(id: cancelled) }
    return waiting != nil
  }

  private mutating func refuse(_ problem: String) {
    events.append(.message(.invalid(id: .null, ResponseError(ResponseError.Code.invalidRequest, problem))))
  }

  private mutating func close() {
    isClosed = true
    holdsEnd = true
    events.append(.inputEnded)
  }
}
