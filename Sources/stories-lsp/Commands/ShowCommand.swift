import Basics
import StoryProtocol

enum ShowCommand {
  static let command: Command = Command(
    name: "show", operands: [.required("STORY|FILE:LINE")],
    summary: "Show a story's documentation, snippet and snapshots",
    options: [.json], run: run)

  private static func run(_ invocation: Invocation) throws {
    let colors = invocation.console.colors
    let connection = try Connection(invocation)
    let request = ShowRequest(story: invocation.operand, folder: invocation.console.workingFolder.text)
    guard let story = try connection.query(request) else { return }
    var blocks = [[heading(of: story, colors: colors), Line(connection.paths.place(of: story))]]
    if let documentation = story.details?.documentation { blocks.append(Line.lines(of: documentation)) }
    if let snippet = story.details?.snippet, !snippet.isEmpty { blocks.append(Line.lines(of: snippet).indented(by: 4)) }
    blocks.append(table(of: story.snapshots, paths: connection.paths, colors: colors))
    invocation.console.print(blocks: blocks)
  }

  private static func heading(of story: StoryInfo, colors: Colors) -> Line {
    let kind = story.isDynamic ? "\(story.kind), dynamic: only run time can count or name what it shows" : story.kind
    return "\(colors.bold(story.title))\(story.labelSuffix)  \(colors.dim(kind))"
  }

  private static func table(of snapshots: [SnapshotInfo], paths: PathDisplay, colors: Colors) -> [Line] {
    guard !snapshots.isEmpty else { return ["No snapshots."] }
    let rows = snapshots.map { [$0.label, $0.image?.summary ?? "", paths.shown($0.path)] }
    return aligned(rows, styles: [colors.bold, colors.dim])
  }
}
