import Basics
import StoryProtocol

/// Where a text is going.
struct Layout {
  let paths: PathDisplay
  var colors = Colors(isOn: false)
  var width: Int?
}

/// One story, for a person or an agent.
struct StoryText {
  let story: StoryInfo
  let layout: Layout

  var blocks: [[Line]] {
    var blocks = [[heading, Line(layout.paths.place(of: story))]]
    if let documentation = story.details?.documentation { blocks.append(Line.lines(of: documentation)) }
    if let snippet = story.details?.snippet, !snippet.isEmpty { blocks.append(Line.lines(of: snippet).indented(by: 4)) }
    return blocks + [table]
  }

  private var heading: Line {
    let kind = story.isDynamic ? "\(story.kind), dynamic: only run time can count or name what it shows" : story.kind
    return "\(layout.colors.bold(story.title))\(story.labelSuffix)  \(layout.colors.dim(kind))"
  }

  private var table: [Line] {
    guard !story.snapshots.isEmpty else { return ["No snapshots."] }
    let rows = story.snapshots.map { [$0.label, $0.image?.summary ?? "", layout.paths.shown($0.path)] }
    return aligned(rows, styles: [layout.colors.bold, layout.colors.dim], within: layout.width)
  }
}
