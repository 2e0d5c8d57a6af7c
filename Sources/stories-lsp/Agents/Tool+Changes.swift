import Basics
import Pictures
import StoryProtocol

// The tools with which an agent looks at what it did.
extension Tool {
  private static let storiesOnPage = 20
  private static let findingsOnPage = 15
  private static let groupsOnPage = 3
  private static let storiesOfGroup = 3
  /// Of test filters, and of each kind of note.
  private static let mostExtras = 12

  static let affectedStories = Tool(
    name: "affected_stories",
    summary:
      "Which previews and snapshot tests an edit may change, the nearest first, and how to run only those tests.",
    parameters: [
      Parameter(name: "of", kind: .texts, summary: "Suppose an edit to these names or files, in place of any change"),
      .base, .head, .offset,
    ]
  ) { arguments, connection in
    let page = Page(arguments, size: storiesOnPage)
    let result = try connection.client.send(AffectedRequest(arguments))
    let titles = result.stories.grouped(by: \.title)
    let stories = page.slice(of: result.stories).map { story -> Line in
      "\(titles[story.title]?.count == 1 ? story.title : story.id)  \(story.likelihood)  \(story.shortWay)"
    }
    var notes = result.unreached.prefix(mostExtras).map { Line("No picture shows `\($0.name)`.") }
    if let cause = result.everything { notes.append("Every story is selected, for \(cause.path): \(cause.reason)") }
    let filters = result.stories.isEmpty ? [] : result.arguments.xcodebuild
    if !filters.isEmpty {
      let command = "stories-lsp affected --format xcodebuild"
      let shown = filters.count <= mostExtras ? filters.joined(separator: " ") : "the lines that `\(command)` prints"
      notes.append("To run their tests, give xcodebuild \(shown)")
    }
    return [.blocks([[Line(result.summary)], stories, page.footer(total: result.stories.count), notes])]
  }

  static let snapshotChanges = Tool(
    name: "snapshot_changes",
    summary: "How recorded snapshots changed: like changes once, each with its cause and pictures of before and after.",
    parameters: [
      Parameter(name: "failures", summary: "An .xcresult or a folder of failed tests' images, in place of revisions"),
      .base, .head, .offset,
    ]
  ) { arguments, connection in
    let page = Page(arguments, size: groupsOnPage)
    let failures = arguments["failures"].string.map { connection.paths.absolute($0).text }
    let result = try connection.client.send(
      DiffRequest(base: arguments["base"].string, head: arguments["head"].string, failures: failures))
    let list = ChangeList(result)
    let groups = page.slice(of: list.groups)
    let images = try connection.client.send(DiffImagesRequest(sources: groups.map(\.representative.sources))).images
    let text = ChangeText(list: list, paths: connection.paths, colors: Colors(isOn: false), mostStories: storiesOfGroup)
    let notes = result.notes.prefix(mostExtras) + result.unpaired.prefix(mostExtras).map { "\($0.path): \($0.reason)" }
    let opening = ["\(list.summary), from \(result.base) to \(result.head)."] + notes
    let described = zip(groups, images).flatMap { group, images -> [Content] in
      let change = group.representative
      return [.text(text.block(for: group) + ["   \(connection.paths.shown(change.path))"])]
        + closeUp("Before:", of: images.before, in: change) + closeUp("After:", of: images.after, in: change)
    }
    let footer = page.footer(total: list.groups.count)
    return [.text(opening.map { Line($0) })] + described + (footer.isEmpty ? [] : [.text(footer)])
  }

  static let check = Tool(
    name: "check", summary: "Missing, dead and colliding snapshots, and broken storyboard and style identifiers.",
    parameters: [
      Parameter(name: "files", kind: .texts, summary: "Only the findings about these files and folders"),
      Parameter(name: "since", summary: "Only the findings that this revision did not have, such as HEAD"), .offset,
    ]
  ) { arguments, connection in
    let paths = connection.paths
    let files = try arguments["files"].elements.map { file in
      guard let inside = paths.absolute(file.text).normalizedPath.relative(to: paths.root) else {
        throw ResponseError.invalidParams("`\(file.text)` is outside \(paths.root); give a path from there.")
      }
      return inside.text.nonEmpty ?? "."
    }
    let page = Page(arguments, size: findingsOnPage)
    let result = try connection.client.send(CheckRequest(files: files, since: arguments["since"].string))
    let bySeverity = [.error, .warning, .info].flatMap { severity in result.findings.filter { $0.severity == severity }
    }
    let report = TextReport(paths: paths, colors: Colors(isOn: false))
    let unknown = result.unknown.reduce(0) { $0 + $1.images }
    let opening =
      "\(counted(bySeverity.count, "finding"))."
      + (unknown > 0 ? " Not judged: \(counted(unknown, "unknown image"))." : "")
    let findings = page.slice(of: bySeverity).flatMap(report.lines)
    return [.blocks([([opening] + result.notes).map { Line($0) }, findings, page.footer(total: bySeverity.count)])]
  }

  /// The band of an image in which it changed. Shrunk whole, a screen would hide a change of a few pixels.
  private static func closeUp(_ caption: Line, of uri: String?, in change: ChangeInfo) -> [Content] {
    let widestPicture = 600
    let marginInPoints = 80
    guard let (format, bytes) = uri.flatMap(image(inDataURI:)), format == .png else { return [] }
    let scale = change.scale ?? 1
    let margin = marginInPoints * scale
    let rows = change.box.map { span($0.y - margin, $0.y + $0.size.height + margin) }
    guard let small = try? Thumbnail(of: bytes, scale: scale, rows: rows, width: { _ in widestPicture }),
      let picture = dataURI(ofImage: small.png ?? bytes)
    else { return [] }
    return [.text([caption]), .image(dataURI: picture)]
  }
}
