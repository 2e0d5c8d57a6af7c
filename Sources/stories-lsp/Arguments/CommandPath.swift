/// A command with those above it, as in `stories-lsp storyboard split`.
struct CommandPath {
  /// Outermost first.
  private let parents: [Command]
  let command: Command

  static let root = CommandPath(parents: [], command: .root)

  /// Every command, each after those above it.
  static var all: [CommandPath] { root.withDescendants }

  var isRoot: Bool { parents.isEmpty }

  /// The words that are typed, starting with the program's name.
  var names: [String] { parents.map(\.name) + [command.name] }

  func appending(_ subcommand: Command) -> CommandPath {
    CommandPath(parents: parents + [command], command: subcommand)
  }

  var withDescendants: [CommandPath] {
    [self] + command.subcommands.flatMap { appending($0).withDescendants }
  }
}
