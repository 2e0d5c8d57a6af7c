import Platform
import StoryProtocol
import Threads

/// An answer whose slow part runs on another thread, so that the loop goes on answering.
struct LongAnswer<Value> {
  /// The last step, which runs on the loop again and may use the session.
  typealias Finish = @Sendable (Session) throws -> Value

  /// The client's token for progress, or null.
  let token: JSON
  let title: String
  let work: @Sendable (BackgroundTask) throws -> Finish
}

extension LongAnswer where Value: WireValue {
  var encoded: LongAnswer<JSON> {
    LongAnswer<JSON>(token: token, title: title) { [work] task in
      let finish = try work(task)
      return { try finish($0).json }
    }
  }
}

/// The requests that are being worked on off the loop.
final class LongRequests {
  private struct Running {
    let id: JSON
    let token: JSON
    let task: BackgroundTask
    let outcome: Guarded<Result<LongAnswer<JSON>.Finish, any Error>?>
  }

  private let outbox: Outbox
  private var running: [Running] = []

  init(_ outbox: Outbox) { self.outbox = outbox }

  /// One becomes readable when `collect` has something to do.
  var descriptors: [Int32] { running.map(\.task.descriptor) }

  func start(_ answer: LongAnswer<JSON>, id: JSON) throws {
    let task = try BackgroundTask()
    let request = Running(id: id, token: answer.token, task: task, outcome: Guarded(nil))
    try task.start { [outcome = request.outcome, work = answer.work] in
      let result = Result { try work(task) }
      outcome.use { $0 = result }
    }
    running.append(request)
    report(.begin(title: answer.title, message: "", percentage: 0), of: request)
  }

  /// Passes on progress, and answers the requests whose work has ended.
  func collect(in session: Session) {
    for request in running {
      if let progress = request.task.takeProgress() {
        let message = "\(progress.done) of \(progress.total) images"
        report(.report(message: message, percentage: progress.percentage), of: request)
      }
      guard let outcome = request.outcome.use({ $0 }) else { continue }
      let result = Result { try outcome.get()(session) }
      end(request, with: result.mapError(ResponseError.init(wrapping:)))
    }
  }

  /// The answer goes out at once, and the work stops after the images that it is on. Nil cancels all.
  func cancel(id: JSON?) {
    for request in running where id == nil || request.id == id {
      request.task.cancel()
      end(request, with: .failure(.cancelled))
    }
  }

  private func end(_ request: Running, with result: Result<JSON, ResponseError>) {
    running.removeAll { $0.task === request.task }
    report(.end, of: request)
    outbox.send(.response(id: request.id, result))
  }

  private func report(_ progress: WorkProgress, of request: Running) {
    guard !request.token.isNull else { return }
    outbox.notify(ProgressNotification(token: request.token, value: progress))
  }
}
