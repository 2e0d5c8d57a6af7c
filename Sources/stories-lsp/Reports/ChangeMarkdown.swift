import Basics
import StoryProtocol

/// A list of changes as a pull request's comment, or a job's summary.
struct ChangeMarkdown {
  /// GitHub refuses a comment of more than 65,536 characters. The rest is room for the ending, and for what a
  /// workflow adds.
  static let tableLimit = 56_000
  /// A story can have hundreds of images, and a name any length.
  private static let mostChangesInRow = 8
  private static let longestName = 200
  private static let mostRemarks = 8
  /// A longer table is folded, so that the conversation stays in sight.
  private static let mostOpenRows = 15

  let result: DiffRequest.Result
  let list: ChangeList

  var text: String {
    var blocks = [
      "### Snapshots: \(list.summary.firstLowercased)", "From \(code(result.base)) to \(code(result.head)).",
    ]
    blocks += table
    blocks += [list.foldedLine].compactMap { $0 }
    let unpaired = result.unpaired.map { "Left alone: \(code(AbsolutePath($0.path).fileName)): \(code($0.reason))" }
    let remarks = result.notes.map(code) + unpaired
    blocks += remarks.prefix(Self.mostRemarks)
    if remarks.count > Self.mostRemarks { blocks.append("And \(remarks.count - Self.mostRemarks) more like these.") }
    return blocks.joined(separator: "\n\n")
  }

  private var table: [String] {
    let all = list.components.flatMap { component in component.stories.map { row(for: $0, in: component) } }
    guard !all.isEmpty else { return [] }
    var size = 0
    let rows = all.prefix { row in
      size += row.utf8.count + 1
      return size <= Self.tableLimit
    }
    var blocks = [(["| Component | Story | Changes |", "|---|---|---|"] + rows).joined(separator: "\n")]
    if rows.count < all.count {
      blocks.append("And \(counted(all.count - rows.count, "more story", "more stories")); `--out` shows them all.")
    }
    guard all.count > Self.mostOpenRows else { return blocks }
    return ["<details><summary>The stories, the largest change first</summary>"] + blocks + ["</details>"]
  }

  private func row(for story: ChangeList.Story, in component: ChangeList.Component) -> String {
    var lines = story.changes.prefix(Self.mostChangesInRow).map { change in
      let outcome = change.outcome.replacingAll("<", with: "&lt;")
      return "\(cell(change.shownLabel)) \(outcome)" + (change.remark.map { ": " + cell($0) } ?? "")
    }
    if story.changes.count > lines.count { lines.append("and \(story.changes.count - lines.count) more") }
    return "| \(component.name.map(cell) ?? "No story") | \(cell(story.name)) | \(lines.joined(separator: "<br>")) |"
  }

  /// A bar ends a cell even inside code.
  private func cell(_ text: String) -> String { code(text).replacingAll("|", with: "\\|") }

  /// Only as code is a name safe from becoming a link, a mention or markup.
  private func code(_ text: String) -> String {
    var shown = Line(text).text
    if shown.utf8.count > Self.longestName { shown = String(utf8: shown.utf8.prefix(Self.longestName)) + "…" }
    var fence = "`"
    while shown.includes(fence) { fence += "`" }
    let padding = fence.count > 1 || shown.isEmpty ? " " : ""
    return fence + padding + shown + padding + fence
  }
}
