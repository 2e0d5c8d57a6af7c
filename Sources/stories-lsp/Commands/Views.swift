import Basics
import StoryProtocol

extension Command {
  static let views: Command = Command(
    name: "views", operands: ["[QUERY...]"], summary: "List the views, with their stories, pictures and uses",
    details: "Each word of QUERY must occur in a view's name or path. Uses are the places outside stories and tests.",
    options: [
      Option(name: "without", choices: ["story", "snapshot"], summary: "Only the views that have none"), .json,
    ]
  ) { invocation in
    let console = invocation.console
    let connection = try Connection(invocation)
    let query = invocation.operands.joined(separator: " ")
    let params: JSON = ["query": query.json, "without": invocation["without"].json]
    guard let result = try connection.query("stories/views", params) else { return }
    let rows = try result["views"].elements.map(ViewInfo.init).map { view in
      [
        view.name.printable, view.stories.isEmpty ? "-" : counted(view.stories.count, "story", "stories"),
        view.snapshots == 0 ? "-" : counted(view.snapshots, "snapshot"), counted(view.uses, "use"),
        connection.place(view.location).printable,
      ]
    }
    let colors = console.colors
    if !rows.isEmpty {
      console.print(
        aligned(rows, styles: [colors.bold, { $0 }, { $0 }, colors.dim, colors.dim]).joined(separator: "\n"))
    }
    let total = result["total"].int ?? 0
    let pictured = result["withSnapshot"].int ?? 0
    guard total > 0 else {
      return console.note(
        query.isEmpty ? "No views in \(connection.root.printable)." : "No view matches `\(query.printable)`.")
    }
    console.note("\(pictured) of \(counted(total, "view")) \(pictured == 1 ? "has" : "have") a picture.")
  }
}
