import Platform
import StoryDaemon
import StoryProtocol

/// Runs a command line and returns its exit status.
func run(_ arguments: [String], console: Console) -> Int32 {
  do {
    try dispatch(Invocation(arguments, console: console))
    return ExitStatus.success
  } catch let error as ResponseError {
    console.error(error.message)
    return error.code == ResponseError.Code.requestFailed ? ExitStatus.negative : ExitStatus.usage
  } catch let failure as Failure {
    if let message = failure.message { console.error(message) }
    return failure.status
  } catch {
    console.error("\(error)")
    return ExitStatus.usage
  }
}

private func dispatch(_ invocation: Invocation) throws {
  let console = invocation.console
  let path = invocation.path
  if invocation.has(.version) { return console.print("stories-lsp \(EmbeddedServer.version)") }
  // With no command, an editor wants the server and a person wants help.
  let isPersonWithoutCommand = path.isRoot && console.isInteractive && !invocation.has(ServeCommand.stdioOption)
  if invocation.has(.help) || isPersonWithoutCommand { return console.print(text: Help(path).text) }
  let command = path.isRoot ? ServeCommand.command : path.command
  guard let run = command.run else {
    let names = command.subcommands.map(\.name).joined(separator: ", ")
    throw invocation.misuse("`\(command.name)` needs one of: \(names)")
  }
  try invocation.validate(for: command)
  try run(invocation)
}

extension Command {
  static let root = Command(
    name: "stories-lsp", summary: "Finds the UI stories in a Swift project and ties them to their snapshots",
    details: """
      A story is a `story_` function, a `#Preview`, a view of a `PreviewProvider`, an entry of a catalog library, or a \
      snapshot test. \
      STORY is an id, `Component/Name` or a name. Exit status: 0 done, 1 nothing of that name or a failed check, \
      2 bad usage or settings.
      """,
    options: [.version],
    subcommands: [
      ListCommand.command,
      ShowCommand.command,
      LocateCommand.command,
      SnapshotsCommand.command,
      ViewsCommand.command,
      UsesCommand.command,
      AffectedCommand.command,
      CheckCommand.command,
      FixCommand.command,
      RenameCommand.command,
      DiffCommand.command,
      AcceptCommand.command,
      HistoryCommand.command,
      StatusCommand.command,
      CatalogCommand.command,
      GenerateCommand.command,
      StoryboardCommand.command,
      StyleCommand.command,
      RecoverCommand.command,
      CallCommand.command,
      ServeCommand.command,
      MCPCommand.command,
      Completions.command,
      Manual.command,
    ])
}
