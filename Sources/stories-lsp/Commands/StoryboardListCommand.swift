import Basics
import StoryProtocol

enum StoryboardListCommand {
  static let command: Command = Command(
    name: "list", operands: [.optional("FILE")], summary: "List each storyboard's scenes and segues", options: [.json],
    run: run)

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let file = invocation.operands.first.map { StoryboardCommand.file($0, console: console) }
    guard let boards = try connection.query(StoryboardsRequest(file: file))?.storyboards else { return }
    guard !boards.isEmpty else { return console.note(StoryboardCommand.noStoryboards) }
    console.print(blocks: boards.map { describe($0, paths: connection.paths, colors: console.colors) })
  }

  private static func describe(_ board: StoryboardInfo, paths: PathDisplay, colors: Colors) -> [Line] {
    let heading: Line = "\(colors.bold(paths.shown(board.path)))  \(counts(of: board))"
    let sceneNames = Dictionary(board.scenes.map { ($0.id, $0.name) }) { first, _ in first }
    let rows = board.scenes.map { scene in
      let segues = scene.segues.map { describe($0, sceneNames: sceneNames) }
      let cells = [scene.id, scene.name + scene.initialSuffix, scene.shownKind]
      return segues.isEmpty ? cells : cells + [segues.joined(separator: ", ")]
    }
    return [heading] + aligned(rows, styles: [colors.dim, colors.plain, colors.dim]).indented(by: 2)
  }

  private static func counts(of board: StoryboardInfo) -> String {
    guard board.isValid else { return "cannot be read" }
    return "\(counted(board.scenes.count, "scene")), \(counted(board.scenes.flatMap(\.segues).count, "segue"))"
  }

  private static func describe(_ segue: SegueInfo, sceneNames: [String: String]) -> String {
    // An unwind segue leads to no scene.
    let end = sceneNames[segue.destination].map { "→ \($0)" } ?? "(\(segue.kind))"
    guard let identifier = segue.identifier else { return end }
    return "\(identifier) \(end)"
  }
}
