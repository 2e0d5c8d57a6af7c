import Basics
import Platform
import StoryProtocol

enum SnapshotsCommand {
  static let command: Command = Command(
    name: "snapshots", operands: [.required("STORY|VIEW")], summary: "Print the paths of snapshots, one a line",
    details: "A view with no snapshot of its own has those that it appears in.",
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
    let all = try connection.client.send(SnapshotsRequest(story: request.story)).snapshots
    let story = try connection.client.send(LookupRequest(name: request.story)).story
    let title = try story.map { try connection.client.send(ShowRequest(story: $0)).title } ?? request.story
    if let variant = request.variant, !all.isEmpty {
      return "\(title) has no variant `\(variant)`; it has \(all.map(\.label).uniqued().joined(separator: ", "))."
    }
    let images = counted(try connection.status().counts.images, "image")
    return "\(title) has no snapshot among the workspace's \(images); "
      + "`stories-lsp status` shows what was recognised."
  }
}
