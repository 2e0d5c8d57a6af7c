import Basics
import Platform
import StoryProtocol

/// Serves on standard input and output until the client leaves, and returns the exit status.
package func serveOnStandardStreams(_ defaults: ServerDefaults) -> Int32 {
  System.ignoreClosedPipes()
  return StandardStreams(defaults).serve()
}

/// Feeds a server from standard input, and carries its messages to standard output.
///
/// While the client does not read, no work is done, so output cannot pile up. The input and the parent process are
/// still watched, so that the server can end.
private final class StandardStreams {
  /// How many milliseconds a client that has said goodbye gets to go on reading.
  private static let patienceAtEnd = 2000
  /// The same for one that has filled the inbox, behind which no goodbye can be seen.
  private static let patienceWhenFull = 10_000

  private let defaults: ServerDefaults
  /// A stray print from any library would break the framing.
  private let output = QueuedOutput(System.reserveOutput())
  private var inbox = Inbox()
  private lazy var server = Server(
    defaults, takeResponses: { [unowned self] in takeResponses() },
    deliver: { [output] message in output.write(framed(message.body)) })

  init(_ defaults: ServerDefaults) { self.defaults = defaults }

  func serve() -> Int32 {
    while true {
      if let status = server.exitStatus {
        output.close()
        if let fault = inbox.fault { complain(fault) }
        return status
      }
      switch output.state {
      case .idle: work()
      case .blocked(let since): waitForReader(blockedSince: since)
      case .closed: giveUp()
      }
    }
  }

  private var input: [Int32] { inbox.isClosed || inbox.isFull ? [] : [System.input] }

  private func work() {
    let ready = System.wait(for: server.descriptors + input, until: inbox.isEmpty ? server.deadline : 0)
    // All waiting input is read before each request, so that a cancellation can overtake it.
    readInput(ifAmong: ready)
    if ready.contains(where: { $0 != System.input }) { server.handle(.watcherIsReady) }
    if let event = inbox.next() { server.handle(event) }
    guard inbox.isEmpty, server.exitStatus == nil, let deadline = server.deadline, deadline <= System.now else {
      return
    }
    // Someone waits for a request that came meanwhile, as during the first scan, and nobody for work that is due.
    readInput(ifAmong: System.wait(for: input, until: 0))
    if inbox.isEmpty { server.handle(.timeHasPassed(until: System.now)) }
  }

  private func readInput(ifAmong ready: [Int32]) {
    if ready.contains(System.input) { inbox.add(System.read(from: System.input)) }
  }

  private func takeResponses() -> [Message] {
    readInput(ifAmong: System.wait(for: input, until: 0))
    return inbox.takeResponses()
  }

  // MARK: A client that does not read

  /// Nil while the client may just be busy.
  private var patience: Int? {
    if inbox.holdsEnd { return Self.patienceAtEnd }
    return inbox.isFull ? Self.patienceWhenFull : nil
  }

  private func waitForReader(blockedSince since: Int) {
    let latestDeadline = patience.map { since + $0 }
    let deadline = [latestDeadline, server.nextParentCheck].compactMap { $0 }.min()
    readInput(ifAmong: System.wait(for: input, orRoomIn: output.descriptor, until: deadline))
    output.flush()
    server.checkParent(at: System.now)
    guard let latestDeadline, latestDeadline <= System.now, output.state == .blocked(since: since) else { return }
    if !inbox.holdsEnd { complain("The client keeps sending, but has stopped reading. Read the server's output.") }
    giveUp()
  }

  /// Of the requests that wait, only `shutdown` still matters: it decides the exit status.
  private func giveUp() {
    output.close()
    while let event = inbox.next() {
      if case .message(.request(_, ShutdownRequest.method, _)) = event { server.handle(event) }
    }
    server.handle(.inputEnded)
  }

  /// Standard error may have no reader either.
  private func complain(_ problem: String) {
    guard !System.wait(for: [], orRoomIn: System.errors, until: 0).isEmpty else { return }
    try? System.write(Array("stories-lsp: \(problem.withoutControlCodes)\n".utf8), to: System.errors)
  }
}
