import Basics
import StoryProtocol

enum RenameCommand {
  static let command: Command = Command(
    name: "rename", operands: [.required("STORY"), .required("NAME")],
    summary: "Give a story, a test or a class of tests another name, and move its images",
    details: """
      It prints its plan, and changes nothing without `--write`. It refuses if any story would lose or swap a picture.
      """,
    options: [writeOption, .json], run: run)

  private static let writeOption = Option(name: "write", summary: "Change the files: all of them, or none")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let paths = connection.paths
    let request = RenameRequest(
      story: invocation.operand, name: invocation.operands.last ?? "", write: invocation.has(writeOption))
    guard let result = try connection.query(request) else { return }
    console.print(result.files, isWritten: result.isWritten, paths: paths)
    for move in result.moved { console.print(move.line(paths: paths)) }
    for note in result.notes { console.note("note: \(note)") }
    for place in result.unproven { console.note("\(paths.place(place.location)): warning: \(place.message)") }
    let title = result.title
    let moved = counted(result.moved.count, "file")
    if result.isWritten { return console.note("Renamed it to \(title), and moved \(moved).") }
    console.note("This would rename it to \(title), and move \(moved). Add `--write` to do it.")
  }
}
