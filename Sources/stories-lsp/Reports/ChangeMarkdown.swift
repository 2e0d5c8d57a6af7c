import Basics
import StoryProtocol

/// A list of changes as a pull request's comment, or a job's summary.
struct ChangeMarkdown {
  /// GitHub refuses a comment of more than 65,536 characters. The rest is room for the ending, and for what a
  /// workflow adds.
  static let sizeLimit = 56_000
  private static let longestName = 200
  private static let mostRemarks = 8
  private static let mostStoriesInGroup = 3
  private static let mostCauses = 3
  /// The other groups are folded, so that the conversation stays in sight.
  private static let mostOpenGroups = 8
  /// In CSS pixels. Two fit side by side in a comment, and a screen is no taller than the window.
  private static let widestPicture = 320
  private static let tallestPicture = 480

  let result: DiffRequest.Result
  let list: ChangeList
  /// Nil leaves the pictures out.
  let urls: ImageURLs?

  var text: String {
    var blocks = [
      "### Snapshots: \(list.summary.firstLowercased)", "From \(code(result.base)) to \(code(result.head)).",
    ]
    blocks += groups
    blocks += [list.foldedLine].compactMap { $0 }
    let unpaired = result.unpaired.map { "Left alone: \(code(AbsolutePath($0.path).fileName)): \(code($0.reason))" }
    let remarks = result.notes.map(code) + unpaired
    blocks += remarks.prefix(Self.mostRemarks)
    if remarks.count > Self.mostRemarks { blocks.append("And \(remarks.count - Self.mostRemarks) more like these.") }
    return blocks.joined(separator: "\n\n")
  }

  private var groups: [String] {
    var size = 0
    let sections = list.groups.map(section).prefix { section in
      size += section.utf8.count + 2
      return size <= Self.sizeLimit
    }
    var blocks = Array(sections)
    let left = list.groups.count - sections.count
    if left > 0 { blocks.append("And \(counted(left, "more group")); `--out` shows them all.") }
    guard sections.count > Self.mostOpenGroups else { return blocks }
    blocks.insert(
      "<details><summary>\(counted(list.groups.count - Self.mostOpenGroups, "more group"))</summary>",
      at: Self.mostOpenGroups)
    return blocks + ["</details>"]
  }

  private func section(for group: ChangeList.Group) -> String {
    // A decoder's complaint can quote the file. Any other summary has only our words, but a colour would link to an issue.
    let summary =
      group.representative.status == .unreadable
      ? code(group.info.summary)
      : group.info.summary.pieces(" ").map {
        $0.hasPrefix("#") ? code($0.dropping(",")) + ($0.hasSuffix(",") ? "," : "") : $0
      }.joined(separator: " ")
    var blocks = [
      "#### \(group.info.id). \(group.info.isUnexplained ? "Unexplained: " : "")\(summary) · \(group.tally)"
    ]
    blocks += [pictures(of: group)].compactMap { $0 }
    var points = group.causes.prefix(Self.mostCauses).map { cause in
      let place = WorkspacePath(cause.path).fileName + (cause.line.map { ":\($0)" } ?? "")
      return "- After the edit to " + [cause.name, place].uniqued().map(code).joined(separator: ", ")
    }
    if group.info.isUnexplained {
      points.append("- Its story reaches no edit: this may be drift, a late recording or an accident")
    }
    let stories = group.stories
    let named = stories.map { code($0.title) + (stories.count == 1 ? " (\(code($0.labels)))" : "") }
    points.append("- In " + listed(named, most: Self.mostStoriesInGroup))
    return (blocks + [points.joined(separator: "\n")]).joined(separator: "\n\n")
  }

  private func pictures(of group: ChangeList.Group) -> String? {
    let change = group.representative
    guard let urls, change.status != .renamed else { return nil }
    let committed = group.info.committed
    let sides = [("Before", committed.before, change.before), ("After", committed.after, change.after)].compactMap {
      name, file, size in
      file.map {
        (
          name: name,
          image: "<img src=\"\(urls.url(of: $0))\" alt=\"\(name)\" width=\"\(width(of: size, scale: change.scale))\">"
        )
      }
    }
    guard !sides.isEmpty else { return nil }
    return [sides.map(\.name), sides.map { _ in "---" }, sides.map(\.image)].map {
      "| \($0.joined(separator: " | ")) |"
    }.joined(separator: "\n")
  }

  private func width(of size: SizeInfo?, scale: Int?) -> Int {
    guard let size else { return Self.widestPicture }
    let widthAtFullHeight = Double(size.width) * Double(Self.tallestPicture) / Double(max(size.height, 1))
    return max(1, min(size.width / max(scale ?? 1, 1), Int(min(widthAtFullHeight, Double(Self.widestPicture)))))
  }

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
