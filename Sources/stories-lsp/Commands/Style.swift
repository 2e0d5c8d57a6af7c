import Basics
import StoryProtocol

extension Command {
  static let style: Command = Command(
    name: "style", summary: "Resolve StylableSwiftUI identifiers", subcommands: [styleExplain])

  private static let styleExplain: Command = Command(
    name: "explain", operands: ["IDENTIFIER"], summary: "Show which style and which image a full identifier gets",
    options: [Option(name: "theme", value: "T", summary: "The active theme"), .json]
  ) { invocation in
    let (colors, connection) = (invocation.console.colors, try Connection(invocation))
    let params: JSON = ["identifier": invocation.operands[0].json, "theme": invocation["theme"].json]
    guard let result = try connection.query("stories/style", params) else { return }
    let label = { (style: JSON) in
      "\(style["identifier"].text)  \(connection.place(try Location(style["location"])))".printable
    }
    let indented = { (text: String) in text.lines.map { "    " + $0.printable } }
    var lines = [colors.bold("Style")]
    if result["winner"].isNull {
      lines.append("  No match among \(counted(result["styleCount"].int ?? 0, "style")).")
    } else {
      lines += try ["  gets " + colors.green(label(result["winner"]))] + indented(result["winner"]["code"].text)
      lines += try result["candidates"].elements.dropFirst().map { "  beats " + (try label($0)) }
    }
    if result["stylists"].elements.count > 1 {
      lines += ["", colors.bold("By stylist")]
      lines += try result["stylists"].elements.map {
        "  \($0["name"].text.printable): " + ($0["winner"].isNull ? "no match" : try label($0["winner"]))
      }
    }
    let images = result["images"].elements
    let count = max(16, (images.firstIndex(of: result["asset"]) ?? 0) + 1)
    lines += ["", colors.bold("Image names, in order")]
    lines += images.prefix(count).map {
      "  " + ($0 == result["asset"] ? colors.green($0.text.printable + "  (found)") : $0.text.printable)
    }
    if images.count > count { lines.append("  and \(images.count - count) more") }
    lines += [
      "",
      colors.dim(
        result["wildcards"].isTrue
          ? "Rules: `*` is any group (releases 1 and 2)." : "Rules: `*` is an ordinary name (from release 3)."),
    ]
    invocation.console.print(lines.joined(separator: "\n"))
  }
}
