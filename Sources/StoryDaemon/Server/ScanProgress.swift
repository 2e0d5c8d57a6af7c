import StoryProtocol

/// Reports the reading of many files.
final class ScanProgress {
  /// Fewer are read before a progress bar could be drawn.
  private static let smallestScan = 1000

  private let outbox: Outbox
  private var token = ""

  init(_ outbox: Outbox) { self.outbox = outbox }

  func report(done: Int, total: Int) {
    guard total >= Self.smallestScan else { return }
    let message = "\(done) of \(total) files"
    if done == 0 {
      token = outbox.newToken()
      outbox.request(CreateProgressRequest(token: token))
      send(.begin(title: "Finding stories", message: message, percentage: 0))
    } else if done == total {
      send(.end)
    } else {
      send(.report(message: message, percentage: done * 100 / total))
    }
  }

  private func send(_ progress: WorkProgress) { outbox.notify(ProgressNotification(token: token, value: progress)) }
}
