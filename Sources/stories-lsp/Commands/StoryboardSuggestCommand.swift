import Basics
import StoryProtocol

enum StoryboardSuggestCommand {
  static let command: Command = Command(
    name: "suggest", operands: [.required("FILE")], summary: "Propose groups of scenes that few segues cross",
    options: [.json], run: run)

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let request = StoryboardSuggestRequest(file: StoryboardCommand.file(invocation.operand, console: console))
    guard let result = try connection.query(request) else { return }
    guard !result.groups.isEmpty else {
      return console.note("No group of scenes in \(result.path) stands apart from the initial one.")
    }
    let file = connection.paths.shown(result.path)
    console.print(blocks: result.groups.map { describe($0, in: file, colors: console.colors) })
  }

  private static func describe(_ group: SceneGroupInfo, in file: String, colors: Colors) -> [Line] {
    let segues = "\(counted(group.innerSegues, "segue")) inside, \(group.crossingSegues) crossing"
    return [
      "\(colors.bold(group.name)): \(counted(group.scenes.count, "scene")), \(segues)",
      "  \(group.scenes.map(\.name).joined(separator: ", "))",
      "  \(colors.dim(StoryboardSplitCommand.commandLine(moving: group, from: file)))",
    ]
  }
}
