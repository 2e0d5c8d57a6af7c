import Basics
import StoryProtocol

enum ListCommand {
  static let command: Command = Command(
    name: "list", operands: [.rest("QUERY")], summary: "List the stories, one a line",
    details: "Each word of QUERY must occur in a story's component, name or path, in any case.",
    options: [kindOption, .limit, .json], run: run)

  private static let kindOption = Option(
    name: "kind", value: "K", summary: "Only stories of this kind, such as `test` or `preview`")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let connection = try Connection(invocation)
    let query = invocation.operands.joined(separator: " ")
    let kind = invocation[kindOption]
    let request = ListRequest(query: query, kind: kind, limit: try invocation.count(.limit))
    guard let result = try connection.query(request) else { return }
    let stories = result.stories
    guard !stories.isEmpty else {
      var terms = query.isEmpty ? [] : [query]
      if let kind { terms += [kindOption.spelling, kind] }
      return console.note(text: try connection.describeEmptySearch(for: terms.joined(separator: " ")))
    }
    let colors = console.colors
    let rows = stories.map { row(for: $0, paths: connection.paths) }
    console.print(table: rows, styles: [colors.bold, colors.dim, colors.plain, colors.dim])
    console.note(omitted: result.omitted ?? 0)
    if console.isInteractive { console.note(summary(of: stories)) }
  }

  private static func row(for story: StoryInfo, paths: PathDisplay) -> [String] {
    [
      story.title,
      story.isDynamic ? "\(story.kind), dynamic" : story.kind,
      story.snapshots.isEmpty ? "-" : counted(story.snapshots.count, "snapshot"),
      paths.place(of: story) + story.labelSuffix,
    ]
  }

  private static func summary(of stories: [StoryInfo]) -> Line {
    let components = counted(Set(stories.map(\.component)).count, "component")
    let snapshots = counted(Set(stories.flatMap(\.snapshots).map(\.path)).count, "snapshot")
    return "\(countedStories(stories.count)) of \(components), \(snapshots)"
  }
}

extension Option {
  static let limit = Option(name: "limit", value: "N", summary: "Only the first N")
}

extension Console {
  func note(omitted count: Int) {
    if count > 0 { note("\(count) more; raise `\(Option.limit.spelling)` to see them.") }
  }
}

extension StoryInfo {
  /// The label, to end a line with, if it says more than the name.
  var labelSuffix: String { label == name ? "" : "  " + label }
}
