import Basics
import Foundation
import StoryIndex
import StoryProtocol
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon

@Suite struct ServerTests {
  @Test func theLifecycleHasItsErrorCodes() throws {
    let workspace = try Fixture()
    let client = Client(workspace)
    let code = { (method: String, params: JSON) -> Int? in
      do { try client.request(method, params) } catch { return (error as? ResponseError)?.code }
      return nil
    }
    #expect(code("stories/list", [:]) == -32002)
    #expect(code("initialize", ["capabilities": [:]]) == nil)
    #expect(workspace.received.isEmpty)
    #expect(code("initialize", [:]) == -32600)
    #expect([code("$/unknown", [:]), code("stories/lst", [:])] == [-32601, -32601])
    #expect(
      [code("stories/show", [:]), code("stories/list", ["query": 1]), code("stories/list", [1])] == [
        -32602, -32602, -32602,
      ])
    #expect(code("stories/show", ["story": "A"]) == -32803)
    #expect(code("shutdown", .null) == nil)
    #expect(workspace.server.exitStatus == nil)
    #expect(code("stories/list", [:]) == -32600)
    client.notify("exit")
    #expect(workspace.server.exitStatus == 0)
  }

  @Test func nothingIsAdvertisedThatDisplacesAnotherServer() throws {
    let capabilities = try Fixture().start().capabilities
    #expect(["renameProvider", "documentSymbolProvider", "inlayHintProvider"].allSatisfy { capabilities[$0].isNull })
    #expect(try Fixture().start(options: ["documentSymbols": true]).capabilities["documentSymbolProvider"].isTrue)
  }

  @Test(arguments: [("utf-8", 17), ("utf-16", 14), ("utf-32", 13), ("other", 14)])
  func columnsAreInTheAgreedEncoding(encoding: String, column: Int) throws {
    let workspace = try Fixture("//- A.swift\n/*é😀*/  func story_A() {}")
    try workspace.start(capabilities: ["general": ["positionEncodings": [encoding.json]]])
    #expect(workspace.capabilities["positionEncoding"].text == (encoding == "other" ? "utf-16" : encoding))
    #expect(try workspace.stories().first?.selectionRange.start.character == column)
    try workspace.open("A.swift")
    try workspace.edit("A.swift", (0, column + 6), (0, column + 7), "B")
    #expect(try workspace.titles() == ["A/B"])
  }

  @Test func editsApplyInOrderAndABadOneLosesNothing() throws {
    let workspace = try Fixture()
    try workspace.open("New/A.swift", "func story_A() {}\r\n")
    let change = { (changes: JSON) in
      try workspace.notify(
        "textDocument/didChange",
        ["textDocument": ["uri": workspace.uri("New/A.swift").json], "contentChanges": changes])
    }
    let far: JSON = ["line": .number("1e99"), "character": -4]
    try change([["text": "func story_B() {}\n"], ["range": ["start": far, "end": far], "text": "func story_C() {}"]])
    try change([["text": ""], ["range": 1, "text": "x"]])
    #expect(try workspace.stories().map(\.id) == ["New/A.swift#A/B", "New/A.swift#A/C"])
    #expect(workspace.sent("window/logMessage").count == 1)
  }

  @Test func aWaitingRequestCanBeCancelledAndStillGetsOneReply() throws {
    let workspace = try Fixture().start()
    var inbox = Inbox()
    let messages: [Message] = [
      .request(id: 7, method: "stories/list", params: [:]), .request(id: "7", method: "stories/list", params: [:]),
      .notification(method: "$/cancelRequest", params: ["id": 7]),
      .notification(method: "$/cancelRequest", params: ["id": 9]),
    ]
    inbox.add(messages.flatMap { framed($0.body) })
    while let event = inbox.next() { workspace.server.handle(event) }
    #expect(workspace.receive() == .response(id: 7, .failure(ResponseError(-32800, "The request was cancelled."))))
    #expect(workspace.receive() == .response(id: "7", .success(["stories": []])))
    #expect(workspace.receive() == nil)
  }

  @Test(arguments: [true, false])
  func progressAndWatchersAreUsedOnlyIfAnnounced(isAnnounced: Bool) throws {
    let workspace = try Fixture("//- {0,1,2,3,4,5,6,7,8,9,10}/{0,1,2,3,4,5,6,7,8,9}{0,1,2,3,4,5,6,7,8,9}.swift\n")
    try workspace.start(capabilities: [
      "window": ["workDoneProgress": isAnnounced.json],
      "workspace": ["didChangeWatchedFiles": ["dynamicRegistration": isAnnounced.json]],
    ])
    #expect(workspace.sent("window/workDoneProgress/create").count == (isAnnounced ? 1 : 0))
    #expect(workspace.sent("$/progress") == [])
    #expect(workspace.sent("client/registerCapability").count == (isAnnounced ? 1 : 0))
  }

  @Test func severalFoldersKeepTheirOwnSettingsAndIds() throws {
    let workspace = try Fixture(
      "//- {one,two,one/inner}/A.swift\nfunc story_A() {}\nfunc demo_B() {}\n//- two/.stories.yaml\nstories: {functionPrefixes: [story_, demo_]}"
    )
    try workspace.start(roots: ["one", "two", "one/inner"])
    #expect(
      try workspace.stories().map(\.id) == ["A.swift#A/A", "two:A.swift#A/A", "two:A.swift#A/B", "inner:A.swift#A/A"])
    #expect(try workspace.show("two:A.swift#A/A").location.uri == workspace.uri("two/A.swift"))
    let removed: JSON = [["uri": workspace.uri("two").json], ["uri": workspace.uri("one/inner").json]]
    try workspace.notify("workspace/didChangeWorkspaceFolders", ["event": ["added": [], "removed": removed]])
    #expect(try workspace.stories().map(\.path) == ["A.swift", "inner/A.swift"])
  }

  @Test func withNoFolderTheOpenDocumentsAreTheWorkspace() throws {
    let workspace = try Fixture().start(roots: [])
    try workspace.open("untitled:Untitled-1", "#Preview(\"A\") { Tag() }")
    try workspace.open("B.swift", "func story_B() {}")
    #expect(try workspace.stories().map(\.location.uri) == [workspace.uri("B.swift"), "untitled:Untitled-1"])
    try workspace.close("B.swift")
    #expect(try workspace.show("A").details?.snippet == "Tag()")
    #expect(try workspace.stories().count == 1)
  }

  @Test func anIgnoredFileThatIsOpenAnswersForItselfButIsNotListed() throws {
    let workspace = try Fixture("//- Pods/A.swift\nfunc story_‸A() {}")
    try workspace.open("Pods/A.swift")
    #expect(try workspace.titles() == [])
    #expect(try workspace.hovers().first??.hasPrefix("A/A") == true)
  }

  @Test func answersUseTheClientsSpellingOfPaths() throws {
    let workspace = try Fixture("//- real/{A,View+Ext}.swift\nfunc story_A() {}")
    try workspace.link("link", to: "real")
    try workspace.start(roots: ["link"])
    let spelling = "file://" + workspace.absolute("real/View+Ext.swift")
    try workspace.open(spelling, "func story_Typed() {}")
    #expect(try workspace.stories().map(\.location.uri) == [workspace.uri("link/A.swift"), spelling])
    #expect(
      try workspace.request("stories/list", ["uri": workspace.uri("link/View+Ext.swift").json])["stories"].elements
        .only?["name"] == "Typed")
  }
}

@Suite struct PipeTests {
  private func started(_ workspace: Fixture, params: JSON = [:]) throws -> (Child, Client) {
    let child = try Child("--stdio")
    var params = params
    params["rootUri"] = workspace.uri("").json
    params["initializationOptions"] = ["storyEvents": true]
    let client = Client(child)
    try client.request("initialize", params)
    client.notify("initialized")
    return (child, client)
  }

  @Test(arguments: ["auto", "poll"])
  func theRealBinaryServesWatchesAndExits(watch: String) throws {
    let workspace = try Fixture(tagProject + "//- .stories.yaml\nwatch: \(watch)")
    let (child, client) = try started(workspace)
    try client.request("stories/sync")
    try workspace.write("//- B.swift\n#Preview { B() }")
    var count = 0
    while count < 3, client.awaitNotification("stories/didChange") != nil {
      count = try client.request("stories/list")["stories"].elements.count
    }
    #expect(count == 3)
    try client.request("shutdown")
    client.notify("exit")
    #expect(child.finish().status == 0)
  }

  @Test func badJSONIsAnsweredAndABadHeaderEndsTheServer() throws {
    let workspace = try Fixture(tagProject)
    let (child, client) = try started(workspace)
    child.write(framed(Array("{".utf8)))
    #expect(throws: ResponseError.self) { try client.request("stories/sync") }
    #expect(try client.request("stories/list")["stories"].elements.count == 2)
    child.write("nonsense\r\n\r\n".utf8)
    let result = child.finish()
    #expect(result.status == 1)
    #expect(result.errors.includes("not LSP"))
  }

  @Test func requestsBeforeTheEndOfInputAreAnswered() throws {
    let workspace = try Fixture(tagProject)
    let (child, _) = try started(workspace)
    child.send(.request(id: 0, method: "stories/list", params: .null))
    child.closeInput()
    let result = child.finish()
    #expect(result.status == 1)
    #expect(result.output.includes(#""id":0,"result":{"stories":[{"#))
  }

  @Test func theServerEndsWithItsEditor() throws {
    let workspace = try Fixture()
    let editor = try Child("serve")
    let (child, _) = try started(workspace, params: ["processId": editor.processID.json])
    editor.closeInput()
    _ = editor.finish()
    #expect(eventually { child.hasEnded })
  }
}
