import Basics
import Platform
import StoryProtocol

enum CallCommand {
  static let command: Command = Command(
    name: "call", operands: [.required("METHOD"), .optional("PARAMS_JSON")],
    summary: "Send any request and print its result",
    details: #"For example: stories-lsp call stories/list '{"component": "Tag"}'"#, options: [.json], run: run)

  private static func run(_ invocation: Invocation) throws {
    let params = try parse(invocation.operands[safe: 1] ?? "{}")
    let connection = try Connection(invocation)
    invocation.console.print(json: try connection.client.request(invocation.operand, params))
  }

  private static func parse(_ params: String) throws -> JSON {
    do {
      return try JSON(parsing: Array(params.utf8))
    } catch {
      throw Failure.usage("PARAMS_JSON is not JSON: \(error); pass one object, in single quotes")
    }
  }
}
