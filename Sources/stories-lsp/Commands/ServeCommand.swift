import Basics
import Platform
import StoryDaemon

enum ServeCommand {
  static let command: Command = Command(
    name: "serve", summary: "Run the language server on standard input and output",
    details:
      "This is also what runs with no command, unless on a terminal. `--root` serves when the client names none.",
    options: [stdioOption, clientProcessOption], run: run)

  static let stdioOption = Option(
    name: "stdio", summary: "Accepted for editors that pass it; there is no other transport")
  private static let clientProcessOption = Option(
    name: "clientProcessId", value: "PID", summary: "End when this process does")

  private static func run(_ invocation: Invocation) throws {
    let status = EmbeddedServer.serve(
      root: invocation.absolutePath(.root), settingsPath: invocation.absolutePath(.config),
      parentProcess: invocation[clientProcessOption]?.asNumber)
    if status != ExitStatus.success { throw Failure(status: status, message: nil) }
  }
}
