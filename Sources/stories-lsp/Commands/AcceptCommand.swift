import Basics
import Platform
import StoryProtocol

enum AcceptCommand {
  static let command: Command = Command(
    name: "accept", operands: [.required("DIR"), .rest("STORY")],
    summary: "Make the images of failed tests their references",
    details: """
      DIR is what the tests left in SNAPSHOT_ARTIFACTS or IMAGE_DIFF_DIR. A STORY may also be a component or a test. \
      It prints its plan and changes nothing without `--write`; on a terminal, it offers to go through the images. \
      A reference that git cannot bring back is kept in .stories-replaced. It exits with 1 if it leaves an image alone.
      """,
    options: [writeOption, forceOption, .json], run: run)

  private static let writeOption = Option(name: "write", summary: "Replace the references: all of them, or none")
  private static let forceOption = Option(
    name: "force", summary: "Also take an image that is older than an uncommitted reference")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let request = AcceptRequest(
      failures: console.absolute(invocation.operand).text, stories: Array(invocation.operands.dropFirst()),
      write: invocation.has(writeOption), force: invocation.has(forceOption))
    let result = try connection.client.send(request)
    if invocation.has(.json) {
      console.print(json: result.json)
    } else {
      print(result, paths: connection.paths, on: console)
      try conclude(result, of: request, connection: connection, invocation: invocation)
    }
    guard !result.unpaired.isEmpty else { return }
    throw Failure.negative(invocation.has(.json) ? nil : "\(counted(result.unpaired.count, "image")) left alone")
  }

  private static func conclude(
    _ result: AcceptRequest.Result, of request: AcceptRequest, connection: Connection, invocation: Invocation
  ) throws {
    let console = invocation.console
    if result.accepted.isEmpty {
      guard result.unpaired.isEmpty else { return }
      return console.note("Nothing to accept: no image in \(invocation.operand) differs from its reference.")
    }
    if result.isWritten { return noteReplaced(result.accepted, paths: connection.paths, on: console) }
    console.note("This would replace \(counted(result.accepted.count, "reference")). Add `--write` to do it.")
    guard console.isInteractive, request.stories.isEmpty else { return }
    guard console.ask("Go through them one by one instead? [y/N]")?.hasPrefix("y") == true else { return }
    try goThrough(result.accepted, of: request, connection: connection, console: console)
  }

  private static func noteReplaced(_ accepted: [AcceptedImage], paths: PathDisplay, on console: Console) {
    for backup in accepted.compactMap(\.backup) {
      console.note("Git does not have the earlier reference, so it is kept: \(paths.shown(backup))")
    }
    console.note("Replaced \(counted(accepted.count, "reference")).")
  }

  private static func print(_ result: AcceptRequest.Result, paths: PathDisplay, on console: Console) {
    let colors = console.colors
    let rows = result.accepted.map { [$0.title ?? "-", $0.label ?? "-", paths.shown($0.path)] }
    if !rows.isEmpty { console.print(lines: aligned(rows, styles: [colors.bold, colors.plain, colors.dim])) }
    console.note(notes: result.notes, unpaired: result.unpaired, paths: paths)
  }

  /// The choices are written together at the end, so Ctrl-C leaves everything as it was.
  private static func goThrough(
    _ plan: [AcceptedImage], of request: AcceptRequest, connection: Connection, console: Console
  ) throws {
    let folder = request.failures
    let planned = Set(plan.map(\.from))
    let compared = try connection.client.send(DiffRequest(failures: folder, workDoneToken: Connection.progressToken))
    let changes = compared.changes.filter { $0.sources.after.map(planned.contains) == true }
    var chosen: [String] = []
    for (index, change) in changes.enumerated() {
      console.note(lines: description(of: change, number: index + 1, of: changes.count, paths: connection.paths))
      guard let isAccepted = askToAccept(on: console) else { break }
      if isAccepted, let image = change.sources.after { chosen.append(image) }
    }
    guard !chosen.isEmpty else { return console.note("No file was changed.") }
    let result = try connection.client.send(
      AcceptRequest(failures: folder, images: chosen, write: true, force: request.force))
    console.note(notes: result.notes, unpaired: result.unpaired, paths: connection.paths)
    noteReplaced(result.accepted, paths: connection.paths, on: console)
  }

  private static func description(of change: ChangeInfo, number: Int, of total: Int, paths: PathDisplay) -> [Line] {
    let heading = [change.owner?.title, change.shownLabel, change.outcome, change.remark].compactMap { $0 }
    return [
      "",
      "\(number) of \(total)  \(heading.joined(separator: "  "))",
      "  old  \(paths.shown(change.path))",
      "  new  \(change.sources.after ?? "")",
    ]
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
