import Basics
import StoryProtocol
import Testing

@testable import StoryDaemon

@Suite struct UnreadOutputTests {
  private static let requestCount = 40

  private let workspace: Fixture

  init() throws { workspace = try Fixture("//- A.swift\n" + (0..<50).map { "func story_A\($0)() {}\n" }.joined()) }

  /// A server that has been asked for far more than its pipe holds.
  private func blockedServer(parent: Int? = nil) throws -> Child {
    let child = try Child("--stdio")
    try Client(child).request("initialize", ["rootUri": workspace.uri("").json, "processId": parent.json])
    for id in 0..<Self.requestCount { child.send(.request(id: id.json, method: "stories/list", params: .null)) }
    return child
  }

  @Test func theServerEndsOnExit() throws {
    let child = try blockedServer()
    child.send(.request(id: "last", method: "shutdown", params: .null))
    child.send(.notification(method: "exit", params: .null))
    try #require(eventually { child.hasEnded })
    #expect(child.finish().status == 0)
  }

  @Test func theServerEndsWithItsInput() throws {
    let child = try blockedServer()
    child.closeInput()
    #expect(eventually { child.hasEnded })
  }

  @Test func theServerEndsWithItsEditor() throws {
    let editor = try Child("serve")
    let child = try blockedServer(parent: editor.processID)
    editor.closeInput()
    _ = editor.finish()
    #expect(eventually { child.hasEnded })
  }

  @Test func aClientThatReadsAgainGetsEveryAnswerInOrder() throws {
    let child = try blockedServer()
    var ids: [Int?] = []
    while ids.count < Self.requestCount, let message = child.receive() {
      if case .response(let id, .success) = message { ids.append(id.int) }
    }
    #expect(ids == Array(0..<Self.requestCount))
  }

  @Test func theInboxIsFullUntilItsEventsAreTaken() {
    var inbox = Inbox()
    inbox.add(framed(Message.notification(method: "a", params: .null).body))
    #expect(!inbox.isFull)
    inbox.add(Array("Content-Length: \(2 * Inbox.byteLimit)\r\n\r\n".utf8))
    inbox.add([UInt8](repeating: 0, count: Inbox.byteLimit))
    #expect(inbox.isFull)
    _ = inbox.next()
    #expect(!inbox.isFull)
  }
}
