import Platform
import StoryProtocol
import Threads

/// Shows the client how far one piece of work is. Nothing is sent unless the client has accepted the bar's token.
///
/// Any thread may report: `lock` guards all that can change.
final class ProgressBar: @unchecked Sendable {
  private let title: String
  private let token: String
  private let outbox: Outbox
  private let lock = Lock()
  private var message: String
  private var percentage = 0
  private var hasBegun = false
  private var isFinished = false

  /// Only for a client that has announced progress.
  init(title: String, message: String, outbox: Outbox) {
    self.title = title
    self.message = message
    self.outbox = outbox
    token = outbox.newToken()
    outbox.request(CreateProgressRequest(token: token)) { [self] isAccepted in
      if isAccepted { begin() }
    }
  }

  /// Sends at most one report for each per cent, however often it is called.
  func report(done: Int, total: Int, message: String) {
    let reached = done * 100 / max(total, 1)
    lock.holding {
      guard !isFinished, reached > percentage else { return }
      percentage = reached
      self.message = message
      if hasBegun { send(.report(message: message, percentage: reached)) }
    }
  }

  func finish() {
    lock.holding {
      if hasBegun, !isFinished { send(.end) }
      isFinished = true
    }
  }

  /// Work that is over by now still begins and ends, since a client may show a spinner for each token until then.
  private func begin() {
    lock.holding {
      hasBegun = true
      send(.begin(title: title, message: message, percentage: percentage))
      if isFinished { send(.end) }
    }
  }

  private func send(_ progress: WorkProgress) {
    outbox.notify(ProgressNotification(token: token.json, value: progress))
  }
}
