import Basics
import StoryProtocol

// The tools for finding a view to reuse.
extension Tool {
  private static let viewsOnPage = 8
  private static let snapshotsOnPage = 4
  private static let picturesOfView = 3
  private static let longestSummary = 140

  static let findViews = Tool(
    name: "find_views",
    summary: "Find the project's views and UI components that fit some words, the best and most reused first.",
    parameters: [Parameter(name: "query", isRequired: true, summary: "A few words, such as `settings row`"), .offset]
  ) { arguments, connection in
    let page = Page(arguments, size: viewsOnPage)
    let query = arguments["query"].text
    let result = try connection.client.send(ViewsRequest(query: query, limit: page.end))
    guard result.total > 0 else {
      return [.text(["No view matches `\(query)`. Try a plainer word, such as `button`, or a part of a name."])]
    }
    let entries = page.slice(of: result.views).flatMap { lines(for: $0, paths: connection.paths) }
    return [.blocks([entries, page.footer(total: result.total) + ["Pass a name to show_view."]])]
  }

  static let showView = Tool(
    name: "show_view",
    summary: "How to use one view: its initialisers, their values, real calls to copy, and what it looks like.",
    parameters: [Parameter(name: "name", isRequired: true, summary: "A view's name or id, as find_views gives it")]
  ) { arguments, connection in
    let details = try connection.client.send(ViewRequest(name: arguments["name"].text))
    let text = ViewText(details, layout: Layout(paths: connection.paths), mostPictures: picturesOfView)
    let pictures = details.pictures.prefix(picturesOfView).map(\.snapshot)
    return try [.blocks(text.blocks)] + images(of: pictures, connection: connection)
  }

  static let showStory = Tool(
    name: "show_story", summary: "The code and the recorded pictures of one preview or snapshot test.",
    parameters: [
      Parameter(name: "story", isRequired: true, summary: "`Component/Name`, an id, a test's name or FILE:LINE"),
      Parameter(name: "variant", summary: "Only the pictures of this variant or label, such as `dark`"), .offset,
    ]
  ) { arguments, connection in
    var story = try connection.client.send(ShowRequest(story: arguments["story"].text))
    let variant = arguments["variant"].string
    let chosen = story.snapshots.filter { variant == nil || $0.variant == variant || $0.label == variant }
    if let variant, chosen.isEmpty {
      let labels = story.snapshots.map(\.label).joined(separator: ", ").nonEmpty ?? "none"
      throw ResponseError.failed("\(story.title) has no variant `\(variant)`; it has \(labels).")
    }
    let page = Page(arguments, size: snapshotsOnPage)
    story.snapshots = page.slice(of: chosen)
    let text = StoryText(story: story, layout: Layout(paths: connection.paths))
    return try [.blocks(text.blocks + [page.footer(total: chosen.count)])]
      + images(of: story.snapshots, connection: connection)
  }

  private static func lines(for view: ViewInfo, paths: PathDisplay) -> [Line] {
    let deprecated = view.deprecation == nil ? "" : ", deprecated"
    let summary = view.documentation?.lines.first { $0.contains(where: \.isLowercase) }?.trimmed.prefix(longestSummary)
    let lines = [summary.map(String.init), view.isAmbiguous ? nil : paths.shown(view.path)].compactMap { $0 }
    return ["\(view.handle)  \(view.facts)\(deprecated)"] + lines.map { Line($0) }.indented(by: 2)
  }

  /// Each after the name of its file. For those that cannot be shown, the reason.
  private static func images(of snapshots: [SnapshotInfo], connection: Connection) throws -> [Content] {
    let thumbnails = try connection.client.send(ThumbnailsRequest(images: snapshots.map(\.path))).thumbnails
    let pairs = zip(snapshots, thumbnails)
    let reasons = pairs.filter { $1 == nil }.map { snapshot, _ in
      snapshot.image?.state == .ok ? "too large, or no PNG" : snapshot.image?.summary ?? ""
    }
    let shown = pairs.flatMap { snapshot, thumbnail -> [Content] in
      thumbnail.map { [.text([Line(WorkspacePath(snapshot.path).fileName)]), .image(dataURI: $0)] } ?? []
    }
    return shown + reasons.uniqued().map { .text(["Not shown: \($0)."]) }
  }
}
