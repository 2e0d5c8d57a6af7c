import Basics
import Platform
import SwiftScan

/// The shells' completion scripts. They come from the table of commands, so they cannot fall behind them.
enum Completions {
  static let command: Command = Command(
    name: "completions", operands: [.required("SHELL")], summary: "Print completions for bash, zsh or fish", run: run)

  private static func run(_ invocation: Invocation) throws {
    switch invocation.operand {
    case "bash": invocation.console.print(text: bash)
    case "zsh": invocation.console.print(text: zsh)
    case "fish": invocation.console.print(lines: CommandPath.all.flatMap(fishLines).flatMap(Line.lines))
    case let shell: throw Failure.usage("there are no completions for `\(shell)`; use bash, zsh or fish")
    }
  }

  // MARK: bash and zsh

  private static var bash: String {
    """
    _stories_lsp() {
      local offered
      case "${COMP_WORDS[*]:1:COMP_CWORD-1}:${COMP_WORDS[COMP_CWORD-1]}" in
    \(branches)
      esac
      COMPREPLY=($(compgen -W "$offered" -- "${COMP_WORDS[COMP_CWORD]}"))
    }
    complete -o default -F _stories_lsp stories-lsp
    """
  }

  private static var zsh: String {
    """
    #compdef stories-lsp
    local offered
    case "${words[2,CURRENT-1]}:${words[CURRENT-1]}" in
    \(branches)
    esac
    compadd -- ${=offered} || _files
    """
  }

  /// Branches of a `case` on the typed command and the word before the cursor, which set `offered`.
  private static var branches: String {
    var lines: [String] = []
    // The first branch that matches is taken, so subcommands go before their parents.
    for path in CommandPath.all.reversed() {
      let typed = path.names.dropFirst().joined(separator: " ")
      let options = path.command.options + Option.common
      for option in options where option.takesValue {
        lines.append(branch("'\(typed)'*:\(option.spelling)", offering: option.choices))
      }
      lines.append(branch("'\(typed)'*", offering: path.command.subcommands.map(\.name) + options.map(\.spelling)))
    }
    return lines.joined(separator: "\n").indented(2)
  }

  private static func branch(_ pattern: String, offering words: [String]) -> String {
    "\(pattern)) offered='\(words.joined(separator: " "))' ;;"
  }

  // MARK: fish

  private static func fishLines(for path: CommandPath) -> [String] {
    let command = path.command
    let isTyped = path.names.dropFirst().map { "__fish_seen_subcommand_from \($0)" }
    let lacksSubcommand = "not __fish_seen_subcommand_from " + command.subcommands.map(\.name).joined(separator: " ")
    var lines = command.subcommands.map { subcommand in
      fishLine(if: isTyped + [lacksSubcommand], offering: "-f -a \(subcommand.name)", summary: subcommand.summary)
    }
    // The root's lines have no condition, so they hold for every command.
    let options = path.isRoot ? command.options + Option.common : command.options
    for option in options {
      lines.append(fishLine(if: isTyped, offering: fishArguments(for: option), summary: option.summary))
    }
    return lines
  }

  private static func fishLine(if conditions: [String], offering arguments: String, summary: String) -> String {
    let condition = conditions.isEmpty ? "" : " -n " + fishQuoted(conditions.joined(separator: "; and "))
    return "complete -c stories-lsp\(condition) \(arguments) -d \(fishQuoted(summary))"
  }

  private static func fishArguments(for option: Option) -> String {
    let name = "-l \(option.name)"
    guard option.takesValue else { return name }
    guard !option.choices.isEmpty else { return "\(name) -r" }
    return "\(name) -x -a " + fishQuoted(option.choices.joined(separator: " "))
  }

  private static func fishQuoted(_ text: String) -> String {
    "'" + text.replacingAll("\\", with: "\\\\").replacingAll("'", with: "\\'") + "'"
  }
}
