import Basics
import StoryProtocol

enum StoryboardSplitCommand {
  static let command: Command = Command(
    name: "split", operands: [.required("FILE")], summary: "Move scenes to a new storyboard",
    details: """
      References, literal Swift call sites, translations and the Xcode project follow. It prints a diff, and changes \
      nothing without `--write`.
      """,
    options: [scenesOption, intoOption, aloneOption, writeOption, .json], run: run)

  private static let scenesOption = Option(
    name: "scenes", value: "A,B", isRequired: true, summary: "The scenes, by identifier, class or id")
  private static let intoOption = Option(
    name: "into", value: "NAME", isRequired: true, summary: "The new storyboard's name")
  private static let aloneOption = Option(
    name: "alone", summary: "Move only these, even if that parts a container from its children")
  private static let writeOption = Option(name: "write", summary: "Change the files: all of them, or none")

  /// What a user would type to split off a suggested group.
  static func commandLine(moving group: SceneGroupInfo, from file: String) -> String {
    let words = [
      Command.root.name, StoryboardCommand.command.name, command.name, file,
      scenesOption.spelling, group.scenes.map(\.handle).joined(separator: ","),
      intoOption.spelling, group.name,
    ]
    return words.map(\.shellQuoted).joined(separator: " ")
  }

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let paths = connection.paths
    guard let result = try connection.query(request(from: invocation)) else { return }
    console.print(result.files, isWritten: result.isWritten, paths: paths)
    for note in result.notes { console.note("note: \(note)") }
    for call in result.unproven {
      console.note("\(paths.place(call.location)): warning: check this call: \(call.message)")
    }
    console.note(summary(of: result, paths: paths))
  }

  private static func request(from invocation: Invocation) -> StoryboardSplitRequest {
    let name = invocation[required: intoOption]
    return StoryboardSplitRequest(
      file: StoryboardCommand.file(invocation.operand, console: invocation.console),
      scenes: invocation[required: scenesOption].pieces(",").map(\.trimmed),
      into: name.withoutSuffix(".storyboard") ?? name,
      alone: invocation.has(aloneOption),
      write: invocation.has(writeOption))
  }

  private static func summary(of result: StoryboardSplitRequest.Result, paths: PathDisplay) -> Line {
    let move = "\(counted(result.scenes.count, "scene")) to \(paths.shown(result.path))"
    if result.isWritten { return "Moved \(move). Every segue reaches the controller that it did." }
    return "This would move \(move), changing \(counted(result.files.count, "file")). Add `--write` to do it."
  }
}
