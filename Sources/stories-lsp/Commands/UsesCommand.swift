import Basics
import StoryProtocol

enum UsesCommand {
  static let command: Command = Command(
    name: "uses", operands: [.required("NAME")], summary: "List the places that use a type or a member",
    details: "NAME is such as `Tag`, `Cart.Row` or `Color.brand`. Stories, tests and a type's own code are left out.",
    options: [.json], run: run)

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    guard let uses = try connection.query(UsesRequest(name: invocation.operand))?.uses else { return }
    let rows = uses.map { [$0.user, connection.paths.place($0.location)] }
    console.print(table: rows, styles: [console.colors.bold, console.colors.dim])
    console.note("\(counted(uses.count, "use")) outside stories and tests.")
  }
}
