import Basics
import StoryIndex
import StoryProtocol

extension Session {
  private static let storiesShownInFull = 6
  private static let imagesTriedForStory = 8

  func hover(_ params: JSON) throws -> JSON {
    guard let cursor = try cursor(params) else { return .null }
    var page = HoverPage(self)
    var range: TextRange?
    if let subject = cursor.subject {
      subject.describe(on: &page)
      range = subject.range
    }
    if page.markup.text.isEmpty, let token = cursor.token {
      describeStories(at: cursor, token: token, on: &page)
      range = cursor.range(ofToken: token)
    }
    let text = page.markup.text
    guard let range, !text.isEmpty else { return .null }
    return [
      "contents": ["kind": client.readsMarkdown ? "markdown" : "plaintext", "value": text.json],
      "range": range.wire.json,
    ]
  }

  private func describeStories(at cursor: Cursor, token: Int, on page: inout HoverPage) {
    if let story = cursor.declaredStory {
      return describe(Hit(workspace: cursor.workspace, story: story), withSnippet: false, on: &page)
    }
    let named = hits(namedAt: cursor)
    if let only = named.only, only.story.function?.name == cursor.document.outline?.name(token) {
      describe(only, withSnippet: true, on: &page)
    } else if !named.isEmpty {
      describe(named, as: cursor.document.outline?.name(token) ?? "", on: &page)
    }
  }

  /// Pictures come first: a hover opens only about 250 pixels high.
  private func describe(_ hit: Hit, withSnippet: Bool, on page: inout HoverPage) {
    let (workspace, story) = (hit.workspace, hit.story)
    let details = workspace.details(of: story)
    let count = story.snapshots.isEmpty ? "no snapshot" : counted(story.snapshots.count, "snapshot")
    let kind = (story.isDynamic ? "dynamic " : "") + (story.kind == .test ? "test" : "story")
    let subject = workspace.place(of: story)?.subject.map { Markup.Span.text(" · ") + .code($0) } ?? .text("")
    page.markup.line(.strong(story.title) + subject + .text(" · \(kind) · \(count)"))
    page.pictures(story.snapshots.map { (label: $0.label, workspace: workspace, path: $0.path) })
    if let documentation = details?.documentation { page.markup.prose(documentation) }
    if withSnippet, let snippet = details?.snippet { page.markup.swift(snippet, lineLimit: 16) }
    if client.showsImages { linkSnapshots(of: hit, on: &page) } else { listSnapshots(of: hit, on: &page) }
    page.styles(of: hit, snippet: details?.snippet ?? "")
  }

  private func listSnapshots(of hit: Hit, on page: inout HoverPage) {
    let lines = hit.story.snapshots.map { snapshot -> Markup.Span in
      let summary = hit.workspace.image(at: snapshot.path).summary + (snapshot.isStale ? " · stale" : "")
      return .text(snapshot.label + ": ") + .code(snapshot.path) + .text(" · " + summary)
    }
    page.markup.list(lines, limit: 16)
  }

  /// Each folder once, and its images as links whose tooltips are their paths: whole paths would fill the popup.
  private func linkSnapshots(of hit: Hit, on page: inout HoverPage) {
    // HEIC files are links already.
    let snapshots = hit.story.snapshots.filter { !$0.path.diskKey.hasSuffix(".heic") }.prefix(24)
    for folder in snapshots.map(\.path.parentFolder).uniqued() {
      let links = snapshots.filter { $0.path.parentFolder == folder }.map { snapshot in
        let uri = URI.file(hit.workspace.files.absolute(snapshot.path))
        return Markup.Span.link(snapshot.label + (snapshot.isStale ? " (stale)" : ""), to: uri, title: snapshot.path)
      }
      page.markup.line(links.dropFirst().reduce(.text("Open ") + links[0]) { $0 + .text(" · ") + $1 })
      page.markup.line(.code(folder + "/"))
    }
  }

  /// The stories that a name stands for, those with pictures first.
  private func describe(_ found: [Hit], as name: String, on page: inout HoverPage) {
    let hits = found.filter { !$0.story.snapshots.isEmpty } + found.filter(\.story.snapshots.isEmpty)
    // A type that only holds stories is headed by their component.
    let heading = hits.allSatisfy { $0.story.container == name } ? hits[0].story.component : name
    let caption = { (hit: Hit) in
      let label = hit.workspace.label(of: hit.story)
      return hit.story.component == heading ? label : "\(hit.story.component)/\(label)"
    }
    page.markup.line(.strong(heading) + .text(" · " + counted(hits.count, "story", "stories")))
    page.pictures(
      hits.enumerated().compactMap { position, hit in
        let snapshots = hit.story.snapshots
        let searched = snapshots.prefix(position < HoverPage.pictureLimit ? Self.imagesTriedForStory : 0)
        let shown = searched.first { hit.workspace.image(at: $0.path).state == .ok } ?? snapshots.first
        return shown.map { (label: caption(hit), workspace: hit.workspace, path: $0.path) }
      })
    for hit in hits.prefix(Self.storiesShownInFull) {
      let details = hit.workspace.details(of: hit.story)
      page.markup.line(.strong(caption(hit)) + .text(" · ") + page.place(of: hit))
      if let summary = details?.documentation?.cut(atFirst: "\n\n")?.before ?? details?.documentation {
        page.markup.prose(summary)
      }
      if let snippet = details?.snippet { page.markup.swift(snippet, lineLimit: 8) }
      if !client.showsImages, let first = hit.story.snapshots.first {
        let others = hit.story.snapshots.count - 1
        page.markup.line(.code(first.path) + .text(others > 0 ? " and \(others) more" : ""))
      }
    }
    page.markup.list(hits.dropFirst(Self.storiesShownInFull).map { .text(caption($0) + " · ") + page.place(of: $0) })
  }
}
