import Basics
import StoryProtocol

/// A list of changes for a terminal.
struct ChangeText {
  let list: ChangeList
  let paths: PathDisplay
  let colors: Colors

  var blocks: [[Line]] { list.components.map(block) + [list.foldedLine].compactMap { $0.map(Line.lines) } }

  private func block(for component: ChangeList.Component) -> [Line] {
    var lines: [Line] = ["\(colors.bold(component.name ?? "No story"))\(colors.dim("  \(component.tally)"))"]
    for story in component.stories {
      // A story's images share their folder, so the place is given once.
      let owner = story.changes.first?.owner
      let place = owner?.location.map(paths.place) ?? owner?.details.map { "\($0.path):\($0.line)" }
      let views = owner?.details?.views.filter { $0 != component.name }.joined(separator: ", ").nonEmpty
      let aside = [views.map { "shows \($0)" }, place].compactMap { $0 }.map { "  " + $0 }.joined()
      lines.append("  \(story.name)\(colors.dim(aside))")
      let rows = story.changes.map { [$0.shownLabel, $0.outcome, $0.remark].compactMap { $0 } }
      lines += aligned(rows, styles: [colors.plain, style, colors.dim]).indented(by: 4)
    }
    return lines
  }

  private func style(outcome: String) -> Line {
    switch ChangeInfo.Status(rawValue: outcome) {
    case .added: colors.green(outcome)
    case .removed, .unreadable: colors.red(outcome)
    case .renamed: colors.plain(outcome)
    default: colors.yellow(outcome)
    }
  }
}
