import Basics
import SourceModel
import StoryProtocol

/// Reports the reading of many files.
final class ScanProgress {
  /// Fewer are read before a progress bar could be drawn.
  private static let smallestScan = 1000

  private let outbox: Outbox
  private var token = JSON.null

  init(_ outbox: Outbox) { self.outbox = outbox }

  func report(done: Int, total: Int) {
    guard total >= Self.smallestScan else { return }
    var value: JSON = [
      "kind": "report", "message": "\(done) of \(total) files", "percentage": (done * 100 / total).json,
    ]
    if done == 0 {
      token = outbox.newToken()
      outbox.request("window/workDoneProgress/create", ["token": token])
      (value["kind"], value["title"]) = ("begin", "Finding stories")
    }
    outbox.notify("$/progress", ["token": token, "value": done == total ? ["kind": "end"] : value])
  }
}
