import Basics
import StoryDaemon
import StoryProtocol

/// Runs a command line and returns its exit status.
func run(_ arguments: [String], console: Console) -> Int32 {
  do {
    try Invocation(arguments, console: console).run()
    return 0
  } catch let error as ResponseError {
    console.error(error.message)
    return error.code == ResponseError.Code.requestFailed ? 1 : 2
  } catch let failure as Failure {
    failure.message.map(console.error)
    return failure.status
  } catch {
    console.error("\(error)")
    return 2
  }
}

/// A command line, parsed.
struct Invocation {
  let console: Console
  private(set) var operands: [String] = []
  /// The command and those above it, outermost first.
  private var commands = [Command.root]
  private var values: [String: String] = [:]

  init(_ arguments: [String], console: Console) throws {
    self.console = console
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        operands += rest
        break
      } else if argument.hasPrefix("-"), argument != "-" {
        try readOption(argument, rest: &rest)
      } else if argument == "help", commands.count == 1 {
        values["help"] = ""
      } else if command.subcommands.isEmpty {
        operands.append(argument)
      } else if let subcommand = command.subcommands.first(where: { $0.name == argument }) {
        commands.append(subcommand)
      } else {
        let nearest = nearestSpelling(to: argument, among: command.subcommands.map(\.name))
        throw misuse("there is no command `\(argument)`" + (nearest.map { "; did you mean `\($0)`?" } ?? ""))
      }
    }
  }

  private var command: Command { commands[commands.count - 1] }

  func has(_ flag: String) -> Bool { values[flag] != nil }

  subscript(option: String) -> String? { values[option] }

  func run() throws {
    if has("version") { return console.print("stories-lsp \(serverVersion)") }
    let isBare = commands.count == 1
    if has("help") || isBare && console.isInteractive && !has("stdio") { return console.print(Help(commands).text) }
    guard let run = isBare ? Command.serve.run : command.run else {
      throw misuse("`\(command.name)` needs one of: \(command.subcommands.map(\.name).joined(separator: ", "))")
    }
    let known = Option.common + (isBare ? Command.serve : command).options
    if let stray = values.keys.sorted().first(where: { key in !known.contains { $0.name == key } }) {
      throw misuse("`--\(stray)` does not go with `\(command.name)`")
    }
    if let missing = command.operands[safe: operands.count], !missing.hasPrefix("[") {
      throw misuse("`\(command.name)` needs \(missing)")
    }
    if let extra = operands[safe: command.operands.count], command.operands.last?.hasSuffix("...]") != true {
      throw misuse("`\(extra)` is one argument too many; put a name with spaces in quotes")
    }
    if let missing = command.options.first(where: { $0.isRequired && !has($0.name) }) {
      throw misuse("`\(command.name)` needs `\(missing.usage)`")
    }
    try run(self)
  }

  private mutating func readOption(_ argument: String, rest: inout ArraySlice<String>) throws {
    let (spelling, attached) = argument.cut(atFirst: "=").map { ($0.before, Optional($0.after)) } ?? (argument, nil)
    // An option may come before the command that it belongs to.
    let options = Option.common + command.options + command.subcommands.flatMap(\.options)
    guard let option = options.first(where: { "--\($0.name)" == (spelling == "-h" ? "--help" : spelling) }) else {
      let nearest = nearestSpelling(to: spelling, among: options.map { "--\($0.name)" })
      throw misuse("there is no option `\(spelling)`" + (nearest.map { "; did you mean `\($0)`?" } ?? ""))
    }
    guard option.takesValue else {
      guard attached == nil else { throw misuse("`\(spelling)` takes no value") }
      values[option.name] = ""
      return
    }
    guard let value = attached ?? (rest.first?.hasPrefix("--") == true ? nil : rest.popFirst()), !value.isEmpty else {
      throw misuse("`\(spelling)` needs a value: \(option.usage)")
    }
    guard option.choices.isEmpty || option.choices.contains(value) else {
      throw misuse("`\(spelling)` cannot be `\(value)`; use \(option.choices.joined(separator: ", "))")
    }
    values[option.name] = value
  }

  private func misuse(_ problem: String) -> Failure {
    .usage("\(problem)\nSee `\(commands.map(\.name).joined(separator: " ")) --help`.")
  }
}
