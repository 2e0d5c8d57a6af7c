import Basics
import StoryProtocol

/// A list of changes for a terminal.
struct ChangeText {
  let list: ChangeList
  let paths: PathDisplay
  let colors: Colors

  var blocks: [String] { list.components.map(block) + [list.foldedLine].compactMap { $0 } }

  private func block(for component: ChangeList.Component) -> String {
    var lines = [colors.bold(component.name?.printable ?? "No story") + colors.dim("  \(component.count)")]
    for story in component.stories {
      // A story's images share their folder, so the place is given once.
      let owner = story.changes.first?.owner
      let place = owner?.location.map(paths.place) ?? owner?.details.map { "\($0.path):\($0.line)" }
      let views = owner?.details?.views.filter { $0 != component.name }.joined(separator: ", ").nonEmpty
      let aside = [views.map { "shows \($0)" }, place].compactMap { $0 }.map { "  " + $0.printable }.joined()
      lines.append("  " + story.name.printable + colors.dim(aside))
      let rows = story.changes.map { change in
        [change.shownLabel.printable, change.outcome] + [change.remark?.printable].compactMap { $0 }
      }
      lines += aligned(rows, styles: [colors.plain, style, colors.dim]).map { "    " + $0 }
    }
    return lines.joined(separator: "\n")
  }

  private func style(outcome: String) -> String {
    switch ChangeInfo.Status(rawValue: outcome) {
    case .added: colors.green(outcome)
    case .removed, .unreadable: colors.red(outcome)
    case .renamed: outcome
    default: colors.yellow(outcome)
    }
  }
}
