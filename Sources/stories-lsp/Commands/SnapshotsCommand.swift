import Basics
import Platform
import StoryProtocol

enum SnapshotsCommand {
  static let command: Command = Command(
    name: "snapshots", operands: [.required("STORY")], summary: "Print the paths of a story's snapshots, one a line",
    options: [variantOption, .json], run: run)

  private static let variantOption = Option(
    name: "variant", value: "V", summary: "Only this variant or label, such as `dark`")

  private static func run(_ invocation: Invocation) throws {
    let connection = try Connection(invocation)
    let request = SnapshotsRequest(story: invocation.operand, variant: invocation[variantOption])
    let result = try connection.client.send(request)
    if invocation.has(.json) {
      invocation.console.print(json: result.json)
    } else {
      invocation.console.print(lines: result.snapshots.map { Line(connection.paths.shown($0.path)) })
    }
    guard result.snapshots.isEmpty else { return }
    let explanation = try describeEmptyResult(of: request, connection: connection)
    if request.variant != nil { throw Failure.negative(explanation) }
    if !invocation.has(.json) { invocation.console.note(Line(explanation)) }
  }

  private static func describeEmptyResult(of request: SnapshotsRequest, connection: Connection) throws -> String {
    let story = try connection.client.send(ShowRequest(story: request.story))
    if let variant = request.variant, !story.snapshots.isEmpty {
      let labels = story.snapshots.map(\.label).joined(separator: ", ")
      return "\(story.title) has no variant `\(variant)`; it has \(labels)."
    }
    let images = counted(try connection.status().counts.images, "image")
    return "\(story.title) has no snapshot among the workspace's \(images); "
      + "`stories-lsp status` shows what was recognised."
  }
}
