import Basics
import StoryDaemon

// The manual page and the completions come from the table of commands, so they cannot fall behind it.
extension Command {
  static let manual: Command = Command(name: "manual", summary: "Print the manual page, as roff") { invocation in
    let roff = { (text: String) in
      "\\&" + text.replacingAll("\\", with: "\\e").replacingAll("-", with: "\\-").replacingAll("`", with: "")
    }
    let list = { (options: [Option]) in options.flatMap { [".TP", ".B \(roff($0.usage))", roff($0.summary + ".")] } }
    let commands = paths.filter { $0.count > 1 && $0.last?.run != nil }.flatMap { path -> [String] in
      let command = path[path.count - 1]
      return [".SS \(roff(Help(path).usage))", roff(command.summary + "."), roff(command.details ?? "")]
        + list(command.options)
    }
    let head = [
      ".TH STORIES\\-LSP 1 \"\" \"stories-lsp \(serverVersion)\"", ".SH NAME",
      "stories\\-lsp \\- " + root.summary.firstLowercased,
      ".SH SYNOPSIS", roff(Help([root]).usage), ".SH DESCRIPTION", roff(root.details ?? ""), ".SH OPTIONS",
    ]
    let tail = [
      ".SH ENVIRONMENT", ".TP", ".B NO_COLOR", "Turns colour off.", ".SH FILES",
      roff(".stories.yaml, config.yaml or native_book_config.json, at the root."),
    ]
    invocation.console.print(
      (head + list(root.options + Option.common) + [".SH COMMANDS"] + commands + tail).joined(separator: "\n"))
  }

  static let completions: Command = Command(
    name: "completions", operands: ["SHELL"], summary: "Print completions for bash, zsh or fish"
  ) { invocation in
    guard let script = ["bash": bash, "zsh": zsh, "fish": fish][invocation.operands[0]] else {
      throw Failure.usage("there are no completions for `\(invocation.operands[0])`; use bash, zsh or fish")
    }
    invocation.console.print(script)
  }

  /// Every command, each after those above it.
  private static var paths: [[Command]] {
    [[root]]
      + root.subcommands.flatMap { command in [[root, command]] + command.subcommands.map { [root, command, $0] } }
  }

  /// Branches of a `case` on the typed command and the word before the cursor, which set `offered`.
  private static var branches: String {
    let key = { (path: [Command]) in path.dropFirst().map(\.name).joined(separator: " ") }
    let deepestFirst = paths.reversed().map { (key: key($0), command: $0[$0.count - 1]) }
    let lines = deepestFirst.flatMap { key, command -> [String] in
      let options = command.options + Option.common
      let words = command.subcommands.map(\.name) + options.map { "--\($0.name)" }
      return options.filter(\.takesValue).map {
        "'\(key)'*:--\($0.name)) offered='\($0.choices.joined(separator: " "))' ;;"
      }
        + ["'\(key)'*) offered='\(words.joined(separator: " "))' ;;"]
    }
    return lines.joined(separator: "\n").indented(2)
  }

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

  private static var fish: String {
    let quoted = { (text: String) in "'" + text.replacingAll("\\", with: "\\\\").replacingAll("'", with: "\\'") + "'" }
    return paths.flatMap { path -> [String] in
      let (command, seen) = (path[path.count - 1], path.dropFirst().map { "__fish_seen_subcommand_from \($0.name)" })
      let start = { (tests: [String]) in
        "complete -c stories-lsp" + (tests.isEmpty ? "" : " -n " + quoted(tests.joined(separator: "; and ")))
      }
      let unseen = "not __fish_seen_subcommand_from " + command.subcommands.map(\.name).joined(separator: " ")
      return command.subcommands.map { "\(start(seen + [unseen])) -f -a \($0.name) -d \(quoted($0.summary))" }
        + (command.options + (seen.isEmpty ? Option.common : [])).map { option in
          let value =
            option.choices.isEmpty
            ? option.takesValue ? " -r" : "" : " -x -a " + quoted(option.choices.joined(separator: " "))
          return "\(start(seen)) -l \(option.name)\(value) -d \(quoted(option.summary))"
        }
    }.joined(separator: "\n")
  }
}
