import Basics
import StoryIndex
import StoryProtocol

extension Session {
  private static let storiesShownInFull = 6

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
      describe(component: named, on: &page)
    }
  }

  /// Pictures come first: a hover opens only about 250 pixels high.
  private func describe(_ hit: Hit, withSnippet: Bool, on page: inout HoverPage) {
    let (workspace, story) = (hit.workspace, hit.story)
    let details = workspace.details(of: story)
    let count = story.snapshots.isEmpty ? "no snapshot" : counted(story.snapshots.count, "snapshot")
    page.markup.line(.strong(story.title) + .text(" · \(story.isDynamic ? "dynamic story" : "story") · \(count)"))
    page.pictures(story.snapshots.map { (label: $0.variant, workspace: workspace, path: $0.path) })
    if let documentation = details?.documentation { page.markup.prose(documentation) }
    if withSnippet, let snippet = details?.snippet { page.markup.swift(snippet, lineLimit: 16) }
    if client.showsImages { linkSnapshots(of: hit, on: &page) } else { listSnapshots(of: hit, on: &page) }
    page.styles(of: hit, snippet: details?.snippet ?? "")
  }

  private func listSnapshots(of hit: Hit, on page: inout HoverPage) {
    let lines = hit.story.snapshots.map { snapshot -> Markup.Span in
      let summary = hit.workspace.image(at: snapshot.path).summary + (snapshot.isStale ? " · stale" : "")
      return .text(snapshot.variant + ": ") + .code(snapshot.path) + .text(" · " + summary)
    }
    page.markup.list(lines, limit: 16)
  }

  /// Each folder once, and its images as links whose tooltips are their paths: whole paths would fill the popup.
  private func linkSnapshots(of hit: Hit, on page: inout HoverPage) {
    let snapshots = hit.story.snapshots.prefix(24)
    for folder in snapshots.map(\.path.parentFolder).uniqued() {
      let links = snapshots.filter { $0.path.parentFolder == folder }.map { snapshot in
        let uri = URI.file(hit.workspace.files.absolute(snapshot.path))
        return Markup.Span.link(snapshot.variant + (snapshot.isStale ? " (stale)" : ""), to: uri, title: snapshot.path)
      }
      page.markup.line(links.dropFirst().reduce(.text("Open ") + links[0]) { $0 + .text(" · ") + $1 })
      page.markup.line(.code(folder + "/"))
    }
  }

  private func describe(component hits: [Hit], on page: inout HoverPage) {
    let names = hits.map(\.story.component).uniqued().joined(separator: ", ")
    page.markup.line(.strong(names) + .text(" · " + counted(hits.count, "story", "stories")))
    page.pictures(
      hits.compactMap { hit in
        let snapshots = hit.story.snapshots
        let shown = snapshots.first { hit.workspace.image(at: $0.path).state == .ok } ?? snapshots.first
        return shown.map { (label: hit.story.name, workspace: hit.workspace, path: $0.path) }
      })
    for hit in hits.prefix(Self.storiesShownInFull) {
      let details = hit.workspace.details(of: hit.story)
      page.markup.line(.strong(hit.story.name) + .text(" · ") + page.place(of: hit))
      if let summary = details?.documentation?.cut(atFirst: "\n\n")?.before ?? details?.documentation {
        page.markup.prose(summary)
      }
      if let snippet = details?.snippet { page.markup.swift(snippet, lineLimit: 8) }
      if !client.showsImages, let first = hit.story.snapshots.first {
        let others = hit.story.snapshots.count - 1
        page.markup.line(.code(first.path) + .text(others > 0 ? " and \(others) more" : ""))
      }
    }
    page.markup.list(hits.dropFirst(Self.storiesShownInFull).map { .text($0.story.name + " · ") + page.place(of: $0) })
  }
}
