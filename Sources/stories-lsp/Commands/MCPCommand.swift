import Platform
import StoryProtocol

enum MCPCommand {
  static let command: Command = Command(
    name: "mcp", summary: "Serve the Model Context Protocol to a coding agent",
    details: "It speaks on standard input and output, until the input ends. No tool changes a file.", run: run)

  private static func run(_ invocation: Invocation) throws {
    // A wrong `--root` is refused at once. The workspace is read at the first call of a tool.
    _ = try Connection.root(of: invocation)
    let server = AgentServer(AgentWorkspace(invocation))
    var inbox = AgentInbox()
    while let message = inbox.next() {
      guard let reply = server.reply(to: message), !inbox.isCancelled(message) else { continue }
      invocation.console.writeOutput(reply.body + [UInt8(ascii: "\n")])
    }
  }
}
