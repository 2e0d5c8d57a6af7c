import Basics
import StoryDaemon

/// The manual page. It comes from the table of commands, so it cannot fall behind them.
enum Manual {
  static let command: Command = Command(name: "manual", summary: "Print the manual page, as roff") { invocation in
    invocation.console.print(lines: (opening + commands + closing).flatMap(Line.lines))
  }

  private static var opening: [String] {
    let root = Command.root
    let lines = [
      ".TH STORIES\\-LSP 1 \"\" \"stories-lsp \(EmbeddedServer.version)\"",
      ".SH NAME",
      "stories\\-lsp \\- " + root.summary.firstLowercased,
      ".SH SYNOPSIS",
      escaped(Help(.root).usage),
      ".SH DESCRIPTION",
      escaped(root.details ?? ""),
      ".SH OPTIONS",
    ]
    return lines + list(root.options + Option.common)
  }

  private static var commands: [String] {
    var lines = [".SH COMMANDS"]
    for path in CommandPath.all where path.command.run != nil {
      lines.append(".SS \(escaped(Help(path).usage))")
      lines.append(escaped(path.command.summary + "."))
      lines.append(escaped(path.command.details ?? ""))
      lines += list(path.command.options)
    }
    return lines
  }

  private static var closing: [String] {
    [
      ".SH ENVIRONMENT",
      ".TP",
      ".B NO_COLOR",
      "Turns colour off.",
      ".SH FILES",
      escaped(".stories.yaml, config.yaml or native_book_config.json, at the root."),
    ]
  }

  private static func list(_ options: [Option]) -> [String] {
    options.flatMap { [".TP", ".B \(escaped($0.usage))", escaped($0.summary + ".")] }
  }

  /// The leading `\&` keeps roff from reading text that starts with a dot as a request.
  private static func escaped(_ text: String) -> String {
    "\\&" + text.replacingAll("\\", with: "\\e").replacingAll("-", with: "\\-").replacingAll("`", with: "")
  }
}
