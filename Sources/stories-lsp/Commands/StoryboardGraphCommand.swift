import Basics
import StoryProtocol

enum StoryboardGraphCommand {
  static let command: Command = Command(
    name: "graph", operands: [.optional("FILE")], summary: "Print the scenes and segues as a graph",
    options: [formatOption, .json], run: run)

  private static let formatOption = Option(
    name: "format", choices: StoryboardGraphRequest.Format.allCases.map(\.rawValue),
    summary: "The graph's language (default: mermaid)")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let format: StoryboardGraphRequest.Format? = invocation.choice(formatOption)
    let file = invocation.operands.first.map { StoryboardCommand.file($0, console: console) }
    guard let graph = try connection.query(StoryboardGraphRequest(format: format, file: file))?.text else { return }
    console.print(text: graph)
    // In both languages, each storyboard is a subgraph.
    if !graph.includes("subgraph") { console.note(StoryboardCommand.noStoryboards) }
  }
}
