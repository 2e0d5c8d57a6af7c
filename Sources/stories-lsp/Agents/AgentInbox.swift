import Basics
import Platform
import StoryProtocol

/// The messages on standard input, one on each line.
struct AgentInbox {
  /// No call of a tool comes near it.
  private static let longestLine = 1 << 20
  private static let cancelMethod = "notifications/cancelled"

  private var waiting: ArraySlice<Message> = []
  /// Nil while a line over the limit is being passed over.
  private var line: [UInt8]? = []
  private var isClosed = false

  /// Waits for one that has not been cancelled meanwhile. Nil at the end of the input.
  mutating func next() -> Message? {
    while true {
      while waiting.isEmpty, !isClosed { read(until: nil) }
      guard let message = waiting.popFirst() else { return nil }
      if !isCancelled(message) { return message }
    }
  }

  /// Whether a cancellation of it has arrived by now.
  mutating func isCancelled(_ message: Message) -> Bool {
    guard case .request(let id, _, _) = message else { return false }
    if !isClosed { read(until: 0) }
    return waiting.contains { later in
      guard case .notification(Self.cancelMethod, let params) = later else { return false }
      return params["requestId"] == id
    }
  }

  private mutating func read(until deadline: Int?) {
    guard !System.wait(for: [System.input], until: deadline).isEmpty else { return }
    guard let bytes = System.read(from: System.input) else {
      isClosed = true
      return endLine()
    }
    for (position, piece) in bytes.split(separator: lineFeed, omittingEmptySubsequences: false).enumerated() {
      if position > 0 { endLine() }
      line? += piece
      if line?.count ?? 0 > Self.longestLine { line = nil }
    }
  }

  private mutating func endLine() {
    defer { line = [] }
    guard let line else {
      let problem = "A message of over \(Self.longestLine >> 20) MiB was skipped. End each one with a line feed."
      return waiting.append(.invalid(id: .null, ResponseError(ResponseError.Code.invalidRequest, problem)))
    }
    if !line.allSatisfy(\.isSpaceOrControl) { waiting.append(Message(parsing: line)) }
  }
}
