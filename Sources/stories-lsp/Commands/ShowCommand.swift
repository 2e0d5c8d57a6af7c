import Basics
import StoryProtocol
import SwiftScan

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
    var blocks = [heading(of: story, colors: colors) + "\n" + connection.paths.place(of: story)]
    if let documentation = story.details?.documentation { blocks.append(documentation.printableLines) }
    if let snippet = story.details?.snippet, !snippet.isEmpty { blocks.append(snippet.printableLines.indented(2)) }
    blocks.append(table(of: story.snapshots, paths: connection.paths, colors: colors))
    invocation.console.print(blocks: blocks)
  }

  private static func heading(of story: StoryInfo, colors: Colors) -> String {
    let kind = story.isDynamic ? "\(story.kind), dynamic: only run time can count or name what it shows" : story.kind
    return "\(colors.bold(story.title.printable))\(story.labelSuffix)  \(colors.dim(kind))"
  }

  private static func table(of snapshots: [SnapshotInfo], paths: PathDisplay, colors: Colors) -> String {
    guard !snapshots.isEmpty else { return "No snapshots." }
    let rows = snapshots.map { [$0.label.printable, $0.image?.summary ?? "", paths.shown($0.path).printable] }
    return aligned(rows, styles: [colors.bold, colors.dim]).joined(separator: "\n")
  }
}
