import Basics

/// The `--help` of a command.
struct Help {
  /// Paragraphs are wrapped to about the width of the table of options.
  private static let width = 100

  private let path: CommandPath

  init(_ path: CommandPath) { self.path = path }

  var usage: String {
    let command = path.command
    let operands = command.subcommands.isEmpty ? command.operands.map(\.usage) : ["COMMAND"]
    let requiredOptions = command.options.filter(\.isRequired).map(\.usage)
    return (path.names + operands + requiredOptions + ["[OPTIONS]"]).joined(separator: " ")
  }

  var text: String {
    let command = path.command
    var blocks = [command.summary + ".", "Usage: " + usage]
    if !command.subcommands.isEmpty {
      blocks.append(Self.section("Commands:", rows: command.subcommands.map(Self.row)))
    }
    let options = command.options + Option.common
    blocks.append(Self.section("Options:", rows: options.map { [$0.usage, $0.summary] }))
    if let details = command.details { blocks.append(Self.wrapped(details)) }
    return blocks.joined(separator: "\n\n")
  }

  private static func row(for command: Command) -> [String] {
    let words = [command.name] + command.operands.map(\.usage)
    return [words.joined(separator: " "), command.summary]
  }

  private static func section(_ title: String, rows: [[String]]) -> String {
    let lines = aligned(rows).indented(by: 2).map(\.text)
    return ([title] + lines).joined(separator: "\n")
  }

  private static func wrapped(_ paragraph: String) -> String {
    var lines: [String] = []
    for word in paragraph.pieces(" ") {
      if let last = lines.last, last.count + word.count < width {
        lines[lines.count - 1] += " " + word
      } else {
        lines.append(word)
      }
    }
    return lines.joined(separator: "\n")
  }
}
