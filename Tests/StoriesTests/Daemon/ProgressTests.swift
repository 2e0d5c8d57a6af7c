import StoryProtocol
import Testing

@testable import StoryDaemon

@Suite struct ProgressTests {
  /// The client's side of an outbox.
  private final class Listener {
    private(set) lazy var outbox = Outbox { [unowned self] message in
      if case .request(let id, _, _) = message { requestID = id }
      if case .notification(_, let params) = message { kinds.append(params["value"]["kind"].text) }
    }
    private(set) var requestID = JSON.null
    private(set) var kinds: [String] = []

    func respond(_ result: Result<JSON, ResponseError>) { outbox.take(response: .response(id: requestID, result)) }
  }

  private let client = Listener()

  @Test func aBarWaitsForItsTokenToBeAccepted() {
    let bar = ProgressBar(title: "Work", message: "", outbox: client.outbox)
    bar.report(done: 1, total: 4, message: "")
    #expect(client.kinds == [])
    client.respond(.success(.null))
    bar.report(done: 2, total: 4, message: "")
    bar.report(done: 2, total: 4, message: "")
    bar.finish()
    #expect(client.kinds == ["begin", "report", "end"])
  }

  @Test(arguments: [true, false])
  func aLateAnswerEndsTheBarUnlessItRefuses(isAccepted: Bool) {
    ProgressBar(title: "Work", message: "", outbox: client.outbox).finish()
    client.respond(isAccepted ? .success(.null) : .failure(.failed("No.")))
    #expect(client.kinds == (isAccepted ? ["begin", "end"] : []))
  }

  @Test func aScanShowsItsProgressWhileItRuns() throws {
    let digit = "{0,1,2,3,4,5,6,7,8,9}"
    let workspace = try Fixture("//- {0,1,2,3,4,5,6,7,8,9,10}/\(digit)\(digit).swift\n")
    let server = InProcessServer()
    var kinds: [String] = []
    server.onNotification = { _, params in kinds.append(params["value"]["kind"].text) }
    let params: JSON = [
      "rootUri": workspace.uri("").json, "capabilities": ["window": ["workDoneProgress": true]],
      "initializationOptions": ["watch": "off"],
    ]
    try Client(server).request("initialize", params)
    Client(server).notify("initialized")
    #expect(kinds == ["begin", "report", "end"])
  }

  @Test func aResponseOvertakesWaitingRequests() {
    var inbox = Inbox()
    let response = Message.response(id: "a", .success(.null))
    inbox.add(framed(Message.request(id: 1, method: "stories/list", params: [:]).body) + framed(response.body))
    #expect(inbox.takeResponses() == [response])
    #expect(inbox.next() != nil)
    #expect(inbox.next() == nil)
  }
}
