import Basics
import StoryProtocol

enum ShowCommand {
  static let command: Command = Command(
    name: "show", operands: [.required("STORY|VIEW|FILE:LINE")],
    summary: "Show a story's code and snapshots, or how to use a view",
    details: """
      For a view: its documentation, its initialisers, real calls from the app, the views around it, and its pictures. \
      A story of exactly that name goes first.
      """,
    options: [.json], run: run)

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let found = try connection.client.send(LookupRequest(name: invocation.operand, folder: console.workingFolder.text))
    let layout = Layout(paths: connection.paths, colors: console.colors, width: console.width)
    if let view = found.view {
      guard let details = try connection.query(ViewRequest(name: view)) else { return }
      console.print(blocks: ViewText(details, layout: layout).blocks)
    } else if let story = try connection.query(ShowRequest(story: found.story ?? "")) {
      console.print(blocks: StoryText(story: story, layout: layout).blocks)
    }
  }
}
