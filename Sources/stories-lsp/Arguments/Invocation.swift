import Basics
import Platform

/// A command line, parsed.
struct Invocation {
  let console: Console
  private(set) var path = CommandPath.root
  private(set) var operands: [String] = []
  /// The names of the options that were given, with a value or without.
  private var given: Set<String> = []
  private var values: [String: [String]] = [:]

  func has(_ option: Option) -> Bool { given.contains(option.name) }

  subscript(option: Option) -> String? { values[option.name]?.last }

  /// The values of an option that may be repeated.
  func all(_ option: Option) -> [String] { values[option.name] ?? [] }

  /// The value of an option that `validate` does not let be missing.
  subscript(required option: Option) -> String { self[option] ?? "" }

  /// The value of an option whose `choices` are the cases of an enum.
  func choice<Choice: RawRepresentable<String>>(_ option: Option) -> Choice? {
    self[option].flatMap(Choice.init(rawValue:))
  }

  /// The value of an option that names a file or a folder.
  func absolutePath(_ option: Option) -> AbsolutePath? { self[option].map(console.absolute) }

  /// The value of an option that counts something.
  func count(_ option: Option) throws -> Int? {
    guard let typed = self[option] else { return nil }
    guard let number = typed.asNumber, number > 0 else {
      throw misuse("`\(option.spelling)` cannot be `\(typed)`; use 1 or more")
    }
    return number
  }

  /// The first operand, of a command that requires it.
  var operand: String { operands.first ?? "" }

  func misuse(_ problem: String) -> Failure {
    .usage("\(problem)\nSee `\(path.names.joined(separator: " ")) --help`.")
  }
}

// MARK: Parsing

extension Invocation {
  init(_ arguments: [String], console: Console) throws {
    self.console = console
    var rest = arguments[...]
    while let argument = rest.popFirst() {
      if argument == "--" {
        operands += rest
        break
      }
      // Xcode prints a test as `-[Type method]`.
      if argument.hasPrefix("-"), argument != "-", !argument.hasPrefix("-[") {
        try readOption(argument, rest: &rest)
      } else {
        try readWord(argument)
      }
    }
  }

  private mutating func readWord(_ word: String) throws {
    let subcommands = path.command.subcommands
    if word == "help", path.isRoot {
      given.insert(Option.help.name)
    } else if subcommands.isEmpty {
      operands.append(word)
    } else if let subcommand = subcommands.first(where: { $0.name == word }) {
      path = path.appending(subcommand)
    } else {
      throw misuse("there is no command `\(word)`" + advice(for: word, among: subcommands.map(\.name)))
    }
  }

  /// Reads `--flag`, `--name=value` or `--name value`.
  private mutating func readOption(_ argument: String, rest: inout ArraySlice<String>) throws {
    let halves = argument.cut(atFirst: "=")
    let spelling = halves?.before ?? argument
    let option = try option(spelt: spelling)
    given.insert(option.name)
    guard option.takesValue else {
      guard halves == nil else { throw misuse("`\(spelling)` takes no value") }
      return
    }
    var value = halves?.after
    if value == nil, let next = rest.first, !next.hasPrefix("--") { value = rest.popFirst() }
    guard let value, !value.isEmpty else { throw misuse("`\(spelling)` needs a value: \(option.usage)") }
    values[option.name, default: []].append(value)
  }

  private func option(spelt spelling: String) throws -> Option {
    if spelling == "-h" { return .help }
    // An option may come before the command that it belongs to.
    let options = Option.common + path.withDescendants.flatMap(\.command.options)
    guard let option = options.first(where: { $0.spelling == spelling }) else {
      throw misuse("there is no option `\(spelling)`" + advice(for: spelling, among: options.map(\.spelling)))
    }
    return option
  }

  private func advice(for word: String, among candidates: [String]) -> String {
    guard let nearest = nearestSpelling(to: word, among: candidates) else { return "" }
    return "; did you mean `\(nearest)`?"
  }
}

// MARK: Validation

extension Invocation {
  /// Throws unless the options and the operands are those that `command` takes.
  func validate(for command: Command) throws {
    let typedName = path.command.name
    let known = (Option.common + command.options).map(\.name)
    if let stray = given.subtracting(known).min() {
      throw misuse("`--\(stray)` does not go with `\(typedName)`")
    }
    for option in command.options { try validateChoice(of: option) }
    if case .required(let missing) = command.operands[safe: operands.count] {
      throw misuse("`\(typedName)` needs \(missing)")
    }
    if let extra = firstExtraOperand(for: command) {
      throw misuse("`\(extra)` is one argument too many; put a name with spaces in quotes")
    }
    if let missing = command.options.first(where: { $0.isRequired && !has($0) }) {
      throw misuse("`\(typedName)` needs `\(missing.usage)`")
    }
  }

  /// Commands have different choices under one name, so a value can be judged only once the command is known.
  private func validateChoice(of option: Option) throws {
    guard let value = self[option], !option.choices.isEmpty, !option.choices.contains(value) else { return }
    throw misuse("`\(option.spelling)` cannot be `\(value)`; use \(option.choices.joined(separator: ", "))")
  }

  private func firstExtraOperand(for command: Command) -> String? {
    if case .rest = command.operands.last { return nil }
    return operands[safe: command.operands.count]
  }
}
