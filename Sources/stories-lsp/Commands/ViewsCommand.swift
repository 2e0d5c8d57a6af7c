import Basics
import StoryProtocol

enum ViewsCommand {
  static let command: Command = Command(
    name: "views", operands: [.rest("QUERY")], summary: "List the views, with their stories, pictures and uses",
    details: """
      With QUERY, the views that fit its words best, and are used most, come first. A word may occur in a view's name, \
      documentation or path, or in the name of one of its stories. Uses are the places outside stories and tests. \
      A view with no snapshot of its own may appear in those of others; `--without picture` leaves such views out. \
      With that or `--without snapshot`, the most used views come first.
      """,
    options: [withoutOption, .limit, .json], run: run)

  private static let withoutOption = Option(
    name: "without", choices: ViewsRequest.Lack.allCases.map(\.rawValue), summary: "Only the views that have none")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let query = invocation.operands.joined(separator: " ")
    let request = ViewsRequest(
      query: query, without: invocation.choice(withoutOption), limit: try invocation.count(.limit))
    guard let result = try connection.query(request) else { return }
    if !result.views.isEmpty {
      let colors = console.colors
      let rows = result.views.map { row(for: $0, paths: connection.paths) }
      console.print(table: rows, styles: [colors.bold, colors.plain, colors.plain, colors.dim, colors.dim])
    }
    console.note(omitted: result.omitted)
    console.note(summary(of: result, query: query, root: connection.paths.root))
  }

  private static func row(for view: ViewInfo, paths: PathDisplay) -> [String] {
    [
      view.name,
      view.stories.isEmpty ? "-" : countedStories(view.stories.count),
      view.pictureCount ?? "-",
      counted(view.uses, "use") + (view.deprecation == nil ? "" : ", deprecated"),
      paths.place(view.location),
    ]
  }

  private static func summary(of result: ViewsRequest.Result, query: String, root: AbsolutePath) -> Line {
    guard result.total > 0 else {
      return query.isEmpty ? "No views in \(root.text)." : "No view matches `\(query)`."
    }
    let verb = result.withSnapshot == 1 || result.total == 1 ? "has" : "have"
    let others = result.onlyInOthers > 0 ? " Those show \(result.onlyInOthers) more inside other views." : ""
    return "\(result.withSnapshot) of \(counted(result.total, "view")) \(verb) a picture.\(others)"
  }
}
