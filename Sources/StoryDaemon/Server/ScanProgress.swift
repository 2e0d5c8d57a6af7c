import StoryProtocol

/// Reports the reading of many files.
final class ScanProgress {
  /// Fewer are read before a progress bar could be drawn.
  private static let smallestScan = 1000

  private let outbox: Outbox
  private let takeResponses: () -> [Message]
  private var bar: ProgressBar?

  init(_ outbox: Outbox, takeResponses: @escaping () -> [Message]) {
    self.outbox = outbox
    self.takeResponses = takeResponses
  }

  func report(done: Int, total: Int) {
    guard total >= Self.smallestScan else { return }
    let message = "\(done) of \(total) files"
    if done == 0 { bar = ProgressBar(title: "Finding stories", message: message, outbox: outbox) }
    // A scan holds up the server's events, among which the client's acceptance of the bar would wait.
    for response in takeResponses() { outbox.take(response: response) }
    if done < total {
      bar?.report(done: done, total: total, message: message)
    } else {
      bar?.finish()
      bar = nil
    }
  }
}
