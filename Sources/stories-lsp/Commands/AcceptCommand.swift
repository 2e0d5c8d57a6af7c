import Basics
import StoryProtocol

enum AcceptCommand {
  static let command: Command = Command(
    name: "accept", operands: [.required("DIR"), .rest("STORY")],
    summary: "Make the images of failed tests their references",
    details: """
      DIR is what the tests left in SNAPSHOT_ARTIFACTS or IMAGE_DIFF_DIR. A STORY may also be a component or a test. \
      It prints its plan and changes nothing without `--write`; on a terminal, it offers to go through the images.
      """,
    options: [writeOption, .json], run: run)

  private static let writeOption = Option(name: "write", summary: "Replace the references: all of them, or none")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let request = AcceptRequest(
      failures: console.absolute(invocation.operand).text, stories: Array(invocation.operands.dropFirst()),
      write: invocation.has(writeOption))
    guard let result = try connection.query(request) else { return }
    print(result, paths: connection.paths, on: console)
    guard !result.accepted.isEmpty else {
      // Images that were all accepted before are no failure, but those that fit nothing are.
      guard result.unpaired.isEmpty else { throw Failure.negative("no image could be accepted") }
      return console.note("Nothing to accept: no image in \(invocation.operand.printable) differs from its reference.")
    }
    let references = counted(result.accepted.count, "reference")
    if result.isWritten { return console.note("Replaced \(references).") }
    console.note("This would replace \(references). Add `--write` to do it.")
    guard console.isInteractive, request.stories.isEmpty else { return }
    guard console.ask("Go through them one by one instead? [y/N]")?.hasPrefix("y") == true else { return }
    try goThrough(result.accepted, in: request.failures, connection: connection, console: console)
  }

  private static func print(_ result: AcceptRequest.Result, paths: PathDisplay, on console: Console) {
    let colors = console.colors
    let rows = result.accepted.map { [$0.title ?? "-", $0.label ?? "-", paths.shown($0.path)].map(\.printable) }
    if !rows.isEmpty { console.print(lines: aligned(rows, styles: [colors.bold, colors.plain, colors.dim])) }
    console.note(notes: result.notes, unpaired: result.unpaired, paths: paths)
  }

  /// The choices are written together at the end, so Ctrl-C leaves everything as it was.
  private static func goThrough(_ plan: [AcceptedImage], in folder: String, connection: Connection, console: Console)
    throws
  {
    let planned = Set(plan.map(\.from))
    let compared = try connection.client.send(DiffRequest(failures: folder, workDoneToken: Connection.progressToken))
    let changes = compared.changes.filter { $0.sources.after.map(planned.contains) == true }
    var chosen: [String] = []
    for (index, change) in changes.enumerated() {
      console.note("\n\(index + 1) of \(changes.count)  " + description(of: change, paths: connection.paths))
      guard let isAccepted = askToAccept(on: console) else { break }
      if isAccepted, let image = change.sources.after { chosen.append(image) }
    }
    guard !chosen.isEmpty else { return console.note("No file was changed.") }
    let result = try connection.client.send(AcceptRequest(failures: folder, images: chosen, write: true))
    console.note("Replaced \(counted(result.accepted.count, "reference")).")
  }

  private static func description(of change: ChangeInfo, paths: PathDisplay) -> String {
    let heading = [change.owner?.title, change.shownLabel, change.outcome, change.remark].compactMap { $0 }
    let lines = [
      heading.joined(separator: "  "), "  old  \(paths.shown(change.path))", "  new  \(change.sources.after ?? "")",
    ]
    return lines.map(\.printable).joined(separator: "\n")
  }

  /// Nil ends the round.
  private static func askToAccept(on console: Console) -> Bool? {
    while let answer = console.ask("[a]ccept, [s]kip, or [q]uit and keep those accepted?") {
      switch answer {
      case "a", "accept", "y", "yes": return true
      case "s", "skip", "n", "no": return false
      case "q", "quit": return nil
      default: continue
      }
    }
    return nil
  }
}
