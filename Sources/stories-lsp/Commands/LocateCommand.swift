import Basics
import Platform
import StoryProtocol

enum LocateCommand {
  static let command: Command = Command(
    name: "locate", operands: [.required("STORY|VIEW|IMAGE")],
    summary: "Print path:line:column of a story, of a view, or of an image's story",
    details: """
      IMAGE is a snapshot's path or file name, or that of a failed test's copy. STORY may be a test's name as Xcode \
      prints it.
      """,
    options: [.json], run: run)

  private static func run(_ invocation: Invocation) throws {
    let connection = try Connection(invocation)
    let request = request(for: invocation.operand, connection: connection, console: invocation.console)
    let lookup = LookupRequest(name: invocation.operand, folder: invocation.console.workingFolder.text)
    let location: Location?
    do {
      location = try connection.query(request)?.location
    } catch  where request.image == nil {
      // What is no story may be a view.
      location = try connection.query(lookup)?.location
    }
    guard let location else { return }
    invocation.console.print(Line(connection.paths.place(location)))
  }

  private static func request(for name: String, connection: Connection, console: Console) -> LocateRequest {
    let asStory = LocateRequest.story(name)
    guard isImageName(name) else { return asStory }
    // A story may be called `Photo/cat.png`.
    if (try? connection.client.send(asStory)) != nil { return asStory }
    let file = console.absolute(name)
    guard FileSystem.stamp(of: file) != nil else { return .image(name) }
    return .image(connection.paths.forServer(file))
  }
}
