import Basics
import StoryProtocol

enum RecoverCommand {
  static let command: Command = Command(
    name: "recover", summary: "Undo an interrupted change to your files",
    details: "It lists the files, and changes nothing without `--write`.", options: [writeOption, .json], run: run)

  private static let writeOption = Option(name: "write", summary: "Put the files back")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    // The settings may be among the files.
    let connection = try Connection(invocation, reportsSettings: true)
    guard let result = try connection.query(RecoverRequest(write: invocation.has(writeOption))) else { return }
    guard result.isInterrupted else { return console.note("No change was interrupted.") }
    for file in result.files { console.print(Line(connection.paths.shown(file))) }
    let files = counted(result.files.count, "file")
    console.note(result.isWritten ? "Put back \(files)." : "This would put back \(files). Add `--write` to do it.")
  }
}
