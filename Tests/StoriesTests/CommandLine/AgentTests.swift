import Basics
import StoryProtocol
import Testing

@testable import stories_lsp

@Suite struct AgentTests {
  let workspace: Fixture
  let server: AgentServer

  init() throws {
    workspace = try Fixture(designSystem)
    let console = Console(workingFolder: workspace.location(""), writeOutput: { _ in }, writeError: { _ in })
    server = AgentServer(AgentWorkspace(try Invocation(["mcp", "--root", "."], console: console)))
  }

  private func ask(_ method: String, _ params: JSON = [:]) throws -> JSON {
    guard case .response(1, let result) = server.reply(to: .request(id: 1, method: method, params: params)) else {
      throw ResponseError.failed("no response")
    }
    return try result.get()
  }

  private func call(_ tool: String, _ arguments: JSON = [:]) throws -> (text: String, isError: Bool) {
    let result = try ask("tools/call", ["name": tool.json, "arguments": arguments])
    return (result["content"].elements.compactMap(\.["text"].string).joined(separator: "\n"), result["isError"].isTrue)
  }

  @Test func eachKindOfClientGetsItsOwnRevision() throws {
    #expect(try ask("initialize", ["protocolVersion": "2025-03-26"])["protocolVersion"] == "2025-03-26")
    #expect(try ask("initialize", ["protocolVersion": "1999"])["protocolVersion"] == "2025-11-25")
    #expect(try ask("tools/list")["resultType"].isNull)
    let versionKey = "io.modelcontextprotocol/protocolVersion"
    #expect(try ask("tools/list", ["_meta": [versionKey: "2026-07-28"]])["resultType"] == "complete")
    let refusal = Result { try ask("tools/list", ["_meta": [versionKey: "2030-01-01"]]) }
    guard case .failure(let error as ResponseError) = refusal else { throw ResponseError.failed("It was not refused.") }
    #expect(error.data == ["supported": ["2026-07-28"], "requested": "2030-01-01"])
  }

  @Test func aFileThatWasJustWrittenIsInTheNextAnswer() throws {
    #expect(try call("find_views", ["query": "banner"]).text.hasPrefix("No view matches"))
    try workspace.write("//- App/Banner.swift\nstruct Banner: View {}")
    #expect(try call("find_views", ["query": "banner"]).text.hasPrefix("Banner  0 uses"))
  }

  @Test func aLongListIsPaged() throws {
    try workspace.write("//- Many.swift\n" + (10..<20).map { "struct Card\($0): View {}" }.joined(separator: "\n"))
    #expect(try call("find_views", ["query": "card"]).text.includes("2 more: ask again with offset 8."))
    #expect(try call("find_views", ["query": "card", "offset": 8]).text.hasPrefix("Card18"))
  }

  @Test(
    arguments: [
      ("find_views", [:], "`query` is missing. `find_views` takes:"),
      ("find_views", ["query": "a", "offset": -1], "`offset` must be a whole number"),
      ("show_view", ["view": "ListRow"], "There is no argument `view`"),
      ("show_view", ["name": "ListRwo"], "The nearest:\n  ListRow"),
      ("show_story", ["story": "ListRow/Plain", "variant": "dark"], "has no variant `dark`"),
      ("affected_stories", ["of": "ListRow"], "must be an array of strings"),
      ("check", ["files": ["../other"]], "is outside"),
      ("check", ["files": ["/etc"]], "is outside"),
    ] as [(String, JSON, String)])
  func badInputIsToldHowToAsk(tool: String, arguments: JSON, advice: String) throws {
    let answer = try call(tool, arguments)
    #expect(answer.isError)
    #expect(answer.text.includes(advice))
  }

  @Test func onlyTheWorkspacesImagesHaveThumbnails() throws {
    try workspace.start()
    #expect(throws: ResponseError.self) { try workspace.ask(ThumbnailsRequest(images: ["../outside.png"])) }
    #expect(throws: ResponseError.self) { try workspace.ask(ThumbnailsRequest(images: ["App/About.swift"])) }
  }

  @Test func theCatalogOpensWithPicturesAndPublishesOnlyWhatItIsAskedTo() throws {
    try workspace.write(
      """
      //- App/Help.swift
      #Preview { SettingsHelp() }
      //- App/LaunchScreen.storyboard
      <document launchScreen="YES"><scenes/></document>
      """)
    try workspace.commit()
    func page(_ arguments: String) throws -> String {
      #expect(workspace.command("catalog", arguments, "--out", "site").status == 0)
      return try workspace.read("site/components/list-row.html")
    }

    let (above, below) = try #require(try page("--title=All").cut(atFirst: "<table class=\"parameters\">"))
    #expect(above.includes("<figure"))
    #expect(below.includes("App/Settings.swift:") && below.includes("Its pictures last changed on <time>"))
    #expect(try !workspace.read("site/assets/contents.js").includes("LaunchScreen"))
    #expect(workspace.exists("site/components/help.html"))
    _ = try page("--with-pictures")
    #expect(!workspace.exists("site/components/help.html"))
    #expect(try !page("ListRow").includes("App/Settings.swift") && !workspace.read("site/index.json").includes("Sound"))
  }
}
