/// A command as data, from which come its parsing, its help, the manual page and the shell completions.
struct Command: Sendable {
  let name: String
  /// As in the usage line: `STORY` is required, `[QUERY]` is not.
  var operands: [String] = []
  let summary: String
  var details: String?
  var options: [Option] = []
  var subcommands: [Command] = []
  var run: (@Sendable (Invocation) throws -> Void)?
}

struct Option: Sendable {
  let name: String
  /// The value's name in help. A flag has none.
  var value: String?
  var choices: [String] = []
  var isRequired = false
  let summary: String

  var takesValue: Bool { value != nil || !choices.isEmpty }

  var usage: String { takesValue ? "--\(name) \(value ?? choices.joined(separator: "|"))" : "--\(name)" }

  static let json = Option(name: "json", summary: "Print the method's result as JSON")

  static let common = [
    Option(name: "root", value: "DIR", summary: "The workspace (default: the nearest folder up with settings or .git)"),
    Option(name: "config", value: "FILE", summary: "The settings file (default: the one at the root, if any)"),
    Option(name: "help", summary: "Show this help"),
  ]
}

/// Ends a command with a message on standard error and an exit status.
struct Failure: Error {
  let status: Int32
  let message: String?

  /// The command ran, and the answer is no.
  static func negative(_ message: String? = nil) -> Failure { Failure(status: 1, message: message) }

  /// The command line, the settings or a path must be mended first.
  static func usage(_ message: String?) -> Failure { Failure(status: 2, message: message) }
}

extension Command {
  static let root: Command = Command(
    name: "stories-lsp", summary: "Finds the UI stories in a Swift project and ties them to their snapshots",
    details: """
      A story is a `story_` function, a `#Preview`, a view of a `PreviewProvider`, an entry of a catalog library, or a \
      snapshot test. \
      STORY is an id, `Component/Name` or a name. Exit status: 0 done, 1 nothing of that name or a failed check, \
      2 bad usage or settings.
      """,
    options: [Option(name: "version", summary: "Print the version")],
    subcommands: [
      .list, .show, .locate, .snapshots, .views, .check, .status, .catalog, .generate, .storyboard, .style, .call,
      .serve,
      .completions, .manual,
    ])
}
