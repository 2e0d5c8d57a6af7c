import Basics
import Platform
import StoryProtocol

enum AcceptCommand {
  static let command: Command = Command(
    name: "accept", operands: [.required("DIR|BUNDLE"), .rest("STORY")],
    summary: "Make the images of failed tests their references",
    details: """
      BUNDLE is an .xcresult. DIR holds some, or what the tests left in TEST_RUNNER_SNAPSHOT_ARTIFACTS or \
      TEST_RUNNER_IMAGE_DIFF_DIR. A STORY may also be a component or a test. \
      It prints its plan and changes nothing without `--write`; on a terminal, it offers to go through the groups. \
      A reference that git cannot bring back is kept in .stories-replaced. It exits with 1 if it leaves an image alone.
      """,
    options: [groupOption, writeOption, forceOption, .json], run: run)

  private static let groupOption = Option(
    name: "group", value: "KEY",
    summary: "Only the group that `diff --failures` prints with this key. It can be repeated")
  private static let writeOption = Option(name: "write", summary: "Replace the references: all of them, or none")
  private static let forceOption = Option(
    name: "force", summary: "Also take an image that is older than its reference")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let folder = console.absolute(invocation.operand).text
    let request = AcceptRequest(
      failures: folder, stories: Array(invocation.operands.dropFirst()),
      images: try imagesOfGroups(in: folder, connection: connection, invocation: invocation),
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

  private static func groups(in folder: String, connection: Connection) throws -> [ChangeList.Group] {
    ChangeList(try connection.client.send(DiffRequest(failures: folder, workDoneToken: Connection.progressToken)))
      .groups
  }

  private static func imagesOfGroups(in folder: String, connection: Connection, invocation: Invocation) throws
    -> [String]
  {
    guard invocation.has(groupOption) else { return [] }
    let byKey = try groups(in: folder, connection: connection).grouped(by: \.key)
    return try invocation.all(groupOption).flatMap { typed in
      guard let group = byKey[typed]?.only else {
        throw Failure.negative("no group has the key `\(typed)`; `diff --failures` prints today's keys")
      }
      return group.changes.compactMap(\.sources.after)
    }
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
    console.note("This would \(tally(of: result.accepted, "replace", "create")). Add `--write` to do it.")
    guard console.isInteractive, request.stories.isEmpty, request.images.isEmpty else { return }
    guard console.ask("Go through them group by group instead? [y/N]")?.hasPrefix("y") == true else { return }
    try goThrough(result.accepted, of: request, connection: connection, console: console)
  }

  private static func noteReplaced(_ accepted: [AcceptedImage], paths: PathDisplay, on console: Console) {
    for backup in accepted.compactMap(\.backup) {
      console.note("Git does not have the earlier reference, so it is kept: \(paths.shown(backup))")
    }
    console.note("\(tally(of: accepted, "replaced", "created").firstUppercased).")
  }

  private static func tally(of accepted: [AcceptedImage], _ replace: String, _ create: String) -> String {
    let created = accepted.count(where: \.isCreated)
    let parts = [(replace, accepted.count - created), (create, created)].filter { $1 > 0 }
    return parts.map { "\($0) \(counted($1, "reference"))" }.joined(separator: " and ").nonEmpty
      ?? "\(replace) no reference"
  }

  private static func print(_ result: AcceptRequest.Result, paths: PathDisplay, on console: Console) {
    let colors = console.colors
    let rows = result.accepted.map { [$0.title ?? "-", $0.label ?? "-", paths.shown($0.path)] }
    if !rows.isEmpty { console.print(table: rows, styles: [colors.bold, colors.plain, colors.dim]) }
    console.note(notes: result.notes, unpaired: result.unpaired, paths: paths)
  }

  /// The choices are written together at the end, so Ctrl-C leaves everything as it was.
  private static func goThrough(
    _ plan: [AcceptedImage], of request: AcceptRequest, connection: Connection, console: Console
  ) throws {
    let folder = request.failures
    let planned = Set(plan.map(\.from))
    let groups = try groups(in: folder, connection: connection).compactMap { group -> ChangeList.Group? in
      let changes = group.changes.filter { $0.sources.after.map(planned.contains) == true }
      return changes.isEmpty ? nil : ChangeList.Group(info: group.info, changes: changes)
    }
    var chosen: [String] = []
    for (index, group) in groups.enumerated() {
      console.note(lines: description(of: group, number: index + 1, of: groups.count, paths: connection.paths))
      guard let isAccepted = askToAccept(on: console) else { break }
      if isAccepted { chosen += group.changes.compactMap(\.sources.after) }
    }
    guard !chosen.isEmpty else { return console.note("No file was changed.") }
    let result = try connection.client.send(
      AcceptRequest(failures: folder, images: chosen, write: true, force: request.force))
    console.note(notes: result.notes, unpaired: result.unpaired, paths: connection.paths)
    noteReplaced(result.accepted, paths: connection.paths, on: console)
  }

  private static func description(of group: ChangeList.Group, number: Int, of total: Int, paths: PathDisplay) -> [Line]
  {
    let change = group.representative
    return ["", "\(number) of \(total)  \(group.info.summary)  \(group.tally)"]
      + aligned(group.stories.map { [$0.title, $0.labels] }).indented(by: 2)
      + ["  old  \(paths.shown(change.path))", "  new  \(change.sources.after ?? "")"]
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
