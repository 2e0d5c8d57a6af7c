import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Handlers {
  private static let storiesShownInFull = 6
  /// How many of a story's images are opened in search of one that can be shown.
  private static let imagesTriedForStory = 8
  private static let mostSnapshotLinks = 24
  /// With fewer stories than this, a view's hover goes on with their variants.
  private static let fewestPictures = 6

  func hover(_ request: HoverRequest) -> Hover? {
    guard let cursor = cursor(at: request.at) else { return nil }
    var page = HoverPage(client: client, imageCache: imageCache)
    if let identifier = cursor.identifier {
      identifier.describe(on: &page)
      if let hover = page.hover(over: identifier.range) { return hover }
    }
    guard let token = cursor.token else { return nil }
    describeStories(at: cursor, token: token, on: &page)
    return page.hover(over: cursor.range(ofToken: token))
  }

  private func describeStories(at cursor: Cursor, token: Int, on page: inout HoverPage) {
    if let declared = cursor.declaredStory { return describe(declared, withSnippet: false, on: &page) }
    let named = stories(namedAt: cursor)
    guard let name = cursor.document.outline?.name(token) else { return }
    if named.isEmpty {
      describeAppearances(cursor.workspace.own(cursor.appearances), of: name, on: &page)
    } else if let only = named.only, only.story.function?.name == name {
      describe(only, withSnippet: true, on: &page)
    } else {
      describe(named, as: name, on: &page)
    }
  }

  // MARK: One story

  /// Pictures come first: a hover opens only about 250 pixels high.
  private func describe(_ found: WorkspaceStory, withSnippet: Bool, on page: inout HoverPage) {
    let workspace = found.workspace
    let details = workspace.details(of: found.story)
    page.markup.line(Self.heading(of: found))
    let pictures = found.story.snapshots.map { HoverPage.Picture(label: $0.label, workspace: workspace, path: $0.path) }
    page.pictures(pictures, linksTheRest: false)
    if let documentation = details?.documentation { page.markup.prose(documentation) }
    if withSnippet, let details { page.markup.swift(details.snippet, lineLimit: Markup.longSnippet) }
    if client.showsImages {
      linkSnapshots(of: found, on: &page)
    } else {
      listSnapshots(of: found, on: &page)
    }
    guard let styles = workspace.styleIndex else { return }
    StyleHover(index: styles, workspace: workspace).describeStylists(
      of: found, snippet: details?.snippet ?? "", on: &page)
  }

  private static func heading(of found: WorkspaceStory) -> Markup.Span {
    let story = found.story
    var heading = Markup.Span.strong(story.title)
    if let subject = found.place?.subject { heading = heading + .text(" · ") + .code(subject) }
    let noun = story.kind == .test ? "test" : "story"
    let kind = story.isDynamic ? "dynamic \(noun)" : noun
    let count = story.snapshots.isEmpty ? "no snapshot" : counted(story.snapshots.count, "snapshot")
    return heading + .text(" · \(kind) · \(count)")
  }

  private func listSnapshots(of found: WorkspaceStory, on page: inout HoverPage) {
    let lines = found.story.snapshots.map { snapshot -> Markup.Span in
      let summary = found.workspace.image(at: snapshot.path).summary + (snapshot.isStale ? " · stale" : "")
      return .text(snapshot.label + ": ") + .code(snapshot.path.text) + .text(" · " + summary)
    }
    page.markup.list(lines, limit: Markup.longList)
  }

  /// Each folder once, and its images as links whose tooltips are their paths: whole paths would fill the popup.
  private func linkSnapshots(of found: WorkspaceStory, on page: inout HoverPage) {
    // HEIC files are links already.
    let snapshots = found.story.snapshots.filter { !$0.path.isHEIC }.prefix(Self.mostSnapshotLinks)
    for folder in snapshots.map(\.path.parentFolder).uniqued() {
      let links = snapshots.filter { $0.path.parentFolder == folder }.map { snapshot in
        let label = snapshot.isStale ? "\(snapshot.label) (stale)" : snapshot.label
        return Markup.Span.link(label, to: found.workspace.absolute(snapshot.path).uri, title: snapshot.path.text)
      }
      page.markup.line(.text("Open ") + .joined(links, separator: " · "))
      page.markup.line(.code("\(folder)/"))
    }
  }

  // MARK: Several

  /// The stories that a name stands for, those with pictures first.
  private func describe(_ named: [WorkspaceStory], as name: String, on page: inout HoverPage) {
    let stories = named.filter { !$0.story.snapshots.isEmpty } + named.filter(\.story.snapshots.isEmpty)
    var heading = name
    // A type that only holds stories is headed by their component.
    if let first = stories.first, stories.allSatisfy({ $0.story.container == name }) { heading = first.story.component }
    let caption = { (found: WorkspaceStory) in
      found.story.component == heading ? found.label : "\(found.story.component)/\(found.label)"
    }
    page.markup.line(.strong(heading) + .text(" · " + counted(stories.count, "story", "stories")))
    page.pictures(Self.tellingPictures(of: stories, caption: caption))
    for found in stories.prefix(Self.storiesShownInFull) { summarize(found, caption: caption(found), on: &page) }
    let rest = stories.dropFirst(Self.storiesShownInFull)
    page.markup.list(rest.map { .text(caption($0) + " · ") + page.place(of: $0) })
  }

  /// The pictures in which something is seen that has no story of its own.
  private func describeAppearances(_ stories: [WorkspaceStory], of name: String, on page: inout HoverPage) {
    guard !stories.isEmpty else { return }
    let caption = { (found: WorkspaceStory) in "\(found.story.component)/\(found.label)" }
    page.markup.line(.strong(name) + .text(" · appears in " + countedStories(stories.count)))
    page.pictures(Self.tellingPictures(of: stories, caption: caption))
    page.markup.list(stories.map { .text(caption($0) + " · ") + page.place(of: $0) })
  }

  /// One picture of each story comes before any second one. Variants fill the room that few stories leave.
  private static func tellingPictures(of stories: [WorkspaceStory], caption: (WorkspaceStory) -> String)
    -> [HoverPage.Picture]
  {
    var leading: [HoverPage.Picture] = []
    var variants: [[HoverPage.Picture]] = []
    for (position, found) in stories.emptyStatesLast.enumerated() {
      // Those past the limit are only counted, so none of their images is opened.
      let isShown = position < HoverPage.pictureLimit
      guard let best = isShown ? bestSnapshot(of: found) : found.story.snapshots.first else { continue }
      leading.append(HoverPage.Picture(label: caption(found), workspace: found.workspace, path: best.path))
      let others = found.story.snapshots.prefix(isShown ? fewestPictures : 0).filter { $0 != best && !$0.isStale }
      variants.append(
        others.map {
          HoverPage.Picture(label: "\(caption(found)) · \($0.label)", workspace: found.workspace, path: $0.path)
        })
    }
    let inTurn = (0..<fewestPictures).flatMap { round in variants.compactMap { $0[safe: round] } }
    return leading + inTurn.prefix(max(0, fewestPictures - leading.count))
  }

  private static func bestSnapshot(of found: WorkspaceStory) -> Snapshot? {
    let snapshots = found.story.snapshots
    let readable = snapshots.prefix(imagesTriedForStory).first { found.workspace.image(at: $0.path).state == .ok }
    return readable ?? snapshots.first
  }

  private func summarize(_ found: WorkspaceStory, caption: String, on page: inout HoverPage) {
    page.markup.line(.strong(caption) + .text(" · ") + page.place(of: found))
    if let details = found.workspace.details(of: found.story) {
      if let documentation = details.documentation {
        page.markup.prose(documentation.cut(atFirst: "\n\n")?.before ?? documentation)
      }
      page.markup.swift(details.snippet, lineLimit: Markup.shortSnippet)
    }
    guard !client.showsImages, let first = found.story.snapshots.first else { return }
    let others = found.story.snapshots.count - 1
    page.markup.line(.code(first.path.text) + .text(others > 0 ? " and \(others) more" : ""))
  }
}
