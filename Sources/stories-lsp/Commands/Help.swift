import Basics

/// The `--help` of the last of `commands`.
struct Help {
  private static let width = 100

  private let commands: [Command]

  init(_ commands: [Command]) { self.commands = commands }

  var usage: String {
    guard let command = commands.last else { return "" }
    let options = command.options.filter(\.isRequired).map(\.usage) + ["[OPTIONS]"]
    return (commands.map(\.name) + (command.subcommands.isEmpty ? command.operands : ["COMMAND"]) + options)
      .joined(separator: " ")
  }

  var text: String {
    guard let command = commands.last else { return "" }
    let subcommands = command.subcommands.map { [([$0.name] + $0.operands).joined(separator: " "), $0.summary] }
    let options = (command.options + Option.common).map { [$0.usage, $0.summary] }
    let section = { (title: String, rows: [[String]]) in
      rows.isEmpty ? nil : ([title] + aligned(rows).map { "  " + $0 }).joined(separator: "\n")
    }
    let parts: [String?] = [
      command.summary + ".", "Usage: " + usage, section("Commands:", subcommands), section("Options:", options),
      command.details.map(Self.wrapped),
    ]
    return parts.compactMap { $0 }.joined(separator: "\n\n")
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
