import Basics
import StoryProtocol

enum StyleCommand {
  static let command = Command(name: "style", summary: "Resolve StylableSwiftUI identifiers", subcommands: [explain])

  private static let explain: Command = Command(
    name: "explain", operands: [.required("IDENTIFIER")],
    summary: "Show which style and which image a full identifier gets", options: [themeOption, .json], run: run)

  private static let themeOption = Option(name: "theme", value: "T", summary: "The active theme")

  private static func run(_ invocation: Invocation) throws {
    let connection = try Connection(invocation)
    let request = StyleRequest(identifier: invocation.operand, theme: invocation[themeOption])
    guard let result = try connection.query(request) else { return }
    let explanation = StyleExplanation(result: result, paths: connection.paths, colors: invocation.console.colors)
    invocation.console.print(lines: explanation.lines)
  }
}

private struct StyleExplanation {
  /// A deep identifier has hundreds of image names. More than these are listed only to reach the one that exists.
  private static let imageNamesListed = 16

  let result: StyleRequest.Result
  let paths: PathDisplay
  let colors: Colors

  var lines: [Line] {
    var lines = [colors.bold("Style")] + ranking
    if result.stylists.count > 1 { lines += ["", colors.bold("By stylist")] + winnersByStylist }
    lines += ["", colors.bold("Image names, in order")] + imageNames
    lines += ["", colors.dim(rules)]
    return lines
  }

  private var ranking: [Line] {
    guard let winner = result.winner else { return ["  No match among \(counted(result.styleCount, "style"))."] }
    var lines: [Line] = ["  gets \(colors.green(label(of: winner)))"]
    lines += winner.code.lines.map { "    \($0)" }
    lines += result.candidates.dropFirst().map { "  beats \(label(of: $0))" }
    return lines
  }

  private var winnersByStylist: [Line] {
    result.stylists.map { stylist in
      let winner = stylist.winner.map(label) ?? "no match"
      return "  \(stylist.name): \(winner)"
    }
  }

  private var imageNames: [Line] {
    let names = result.images
    var limit = Self.imageNamesListed
    if let found = names.firstIndex(where: { $0 == result.asset }) { limit = max(limit, found + 1) }
    let listed = names.prefix(limit).map { $0 == result.asset ? colors.green($0 + "  (found)") : Line($0) }
    var lines = listed.indented(by: 2)
    if names.count > limit { lines.append("  and \(names.count - limit) more") }
    return lines
  }

  private var rules: String {
    result.wildcards
      ? "Rules: `*` is any group (releases 1 and 2)." : "Rules: `*` is an ordinary name (from release 3)."
  }

  private func label(of style: StyleInfo) -> String {
    "\(style.identifier ?? "")  \(paths.place(style.location))"
  }
}
