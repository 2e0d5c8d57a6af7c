import Basics
import Platform
import StoryProtocol

/// Serves on standard input and output until the client leaves, and returns the exit status.
package func serveOnStandardStreams(_ defaults: ServerDefaults) -> Int32 {
  System.ignoreClosedPipes()
  // A stray print from any library would break the framing.
  let output = System.reserveOutput()
  var isOutputClosed = false
  let server = Server(defaults) { message in
    do { try System.write(framed(message.body), to: output) } catch { isOutputClosed = true }
  }
  var inbox = Inbox()
  while true {
    let watched = server.descriptors + (inbox.isClosed ? [] : [System.input])
    let ready = System.wait(for: watched, until: inbox.isEmpty ? server.deadline : 0)
    // All waiting input is read before each request, so that a cancellation can overtake it.
    if ready.contains(System.input) { inbox.add(System.read(from: System.input)) }
    if ready.contains(where: { $0 != System.input }) { server.handle(.watcherHasNews) }
    if let event = inbox.next() { server.handle(event) }
    if inbox.isEmpty, server.exitStatus == nil { server.handle(.timeHasPassed(until: System.now)) }
    if isOutputClosed { server.handle(.inputEnded) }
    if let status = server.exitStatus {
      inbox.fault.map { try? System.write(Array("stories-lsp: \($0)\n".utf8), to: System.errors) }
      return status
    }
  }
}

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
    defer { if events.isEmpty { events = [] } }
    return events.popFirst()
  }

  private mutating func add(_ message: Message) {
    guard case .notification("$/cancelRequest", let params) = message else { return events.append(.message(message)) }
    let waiting = events.lastIndex {
      guard case .message(.request(let id, let method, _)) = $0 else { return false }
      return id == params["id"] && method != "initialize" && method != "shutdown"
    }
    if let waiting { events[waiting] = .cancelled(id: params["id"]) }
  }

  private mutating func refuse(_ problem: String) {
    events.append(.message(.invalid(id: .null, ResponseError(ResponseError.Code.invalidRequest, problem))))
  }

  private mutating func close() {
    isClosed = true
    events.append(.inputEnded)
  }
}
