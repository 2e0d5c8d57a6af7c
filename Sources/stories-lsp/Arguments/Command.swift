/// A command as data, from which come its parsing, its help, the manual page and the shell completions.
struct Command: Sendable {
  let name: String
  var operands: [Operand] = []
  let summary: String
  var details: String?
  var options: [Option] = []
  var subcommands: [Command] = []
  /// Nil for a command that only groups others.
  var run: (@Sendable (Invocation) throws -> Void)?
}

/// An argument that is known by its position. Each case holds its name in help.
enum Operand: Equatable, Sendable {
  case required(String)
  case optional(String)
  /// All the remaining arguments, which may be none.
  case rest(String)

  var usage: String {
    switch self {
    case .required(let name): name
    case .optional(let name): "[\(name)]"
    case .rest(let name): "[\(name)...]"
    }
  }
}

struct Option: Sendable {
  let name: String
  /// The value's name in help. A flag has none, and neither has an option with `choices`.
  var value: String?
  var choices: [String] = []
  var isRequired = false
  let summary: String

  var spelling: String { "--\(name)" }

  var takesValue: Bool { value != nil || !choices.isEmpty }

  var usage: String {
    guard takesValue else { return spelling }
    return "\(spelling) \(value ?? choices.joined(separator: "|"))"
  }
}

extension Option {
  static let json = Option(name: "json", summary: "Print the method's result as JSON")
  static let root = Option(
    name: "root", value: "DIR", summary: "The workspace (default: the nearest folder up with settings or .git)")
  static let config = Option(
    name: "config", value: "FILE", summary: "The settings file (default: the one at the root, if any)")
  static let help = Option(name: "help", summary: "Show this help")
  static let version = Option(name: "version", summary: "Print the version")

  /// Those that every command takes.
  static let common = [root, config, help]
}
