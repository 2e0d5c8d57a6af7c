import Basics
import Platform
import StoryProtocol

enum StoryboardCommand {
  static let command = Command(
    name: "storyboard", summary: "List, draw and split storyboards",
    details: "FILE is a storyboard's path or its name.",
    subcommands: [
      StoryboardListCommand.command,
      StoryboardGraphCommand.command,
      StoryboardSuggestCommand.command,
      StoryboardSplitCommand.command,
    ])

  static let noStoryboards: Line =
    "No storyboards. Searched the workspace, but for hidden, ignored and dependency folders."

  /// The FILE operand for the server: a path from the current folder if there is such a file, else a name.
  static func file(_ operand: String, console: Console) -> String {
    let path = console.absolute(operand)
    return FileSystem.stamp(of: path)?.type == .file ? path.text : operand
  }
}
