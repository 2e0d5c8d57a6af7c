import Basics
import StoryProtocol

/// A list of changes for a terminal.
struct ChangeText {
  let list: ChangeList
  let paths: PathDisplay
  let colors: Colors
  /// Of one group's stories.
  var mostStories = Int.max
  /// The groups are failures, which can be accepted.
  var showsKeys = false

  var blocks: [[Line]] { list.groups.map(block) + [list.foldedLine].compactMap { $0.map(Line.lines) } }

  func block(for group: ChangeList.Group) -> [Line] {
    let mark = group.info.isUnexplained ? colors.red("unexplained: ") : ""
    let facts = group.tally + (showsKeys ? "  (--group \(group.key))" : "")
    let heading: Line = "\(group.info.id). \(mark)\(colors.bold(group.info.summary))  \(colors.dim(facts))"
    let causes = group.causes.map { cause in
      ["after \(cause.name)", paths.shown(cause.path) + (cause.line.map { ":\($0)" } ?? "")]
    }
    let stories = group.stories.prefix(mostStories).map { story in
      // What the summary says is not said again.
      let first = story.changes[0]
      let facts = [first.changedPixels == nil ? nil : first.outcome, first.remark].compactMap { $0 }.filter {
        $0 != group.info.summary
      }
      return [story.title, story.labels, facts.joined(separator: ", ")].filter { !$0.isEmpty }
    }
    let lines =
      aligned(causes, styles: [colors.yellow, colors.dim])
      + aligned(stories, styles: [colors.plain, colors.plain, colors.dim])
    return [heading] + lines.indented(by: 3)
  }
}
