import Basics
import StoryProtocol

/// Asks the server for all that a catalog shows, and brings its folder up to date.
struct CatalogBuilder {
  struct Outcome {
    let summary: String
    let hasChanged: Bool
  }

  let title: String
  /// Words that choose a part of the stories. Empty for all.
  let query: String
  let sources: SourceLinks
  let folder: AbsolutePath
  let connection: Connection
  let console: Console

  func build() throws -> Outcome {
    let output = try OutputFolder(folder, for: .catalog, root: connection.paths.root)
    defer { console.clearProgress() }
    let part = PublishedPart(query: query)
    let components = try connection.client.send(ComponentsRequest(query: query, views: true)).components
    let fresh = connection.storiesInFull(ids: components.flatMap(\.stories), progress: progress("Reading story"))
    let storyboards = part.narrowing(try connection.client.send(StoryboardsRequest()).storyboards)
    console.clearProgress()
    let unread = try connection.reportUnread()
    let earlier = EarlierCatalog(in: folder)
    let kept = earlier.stories(from: unread, matching: part.words)
    if !kept.isEmpty { console.note("Kept \(countedStories(kept.count)) from what was not read.") }
    let stories = fresh + kept
    // A mistyped query must not empty a site.
    if !part.words.isEmpty, stories.isEmpty, storyboards.isEmpty {
      throw Failure.negative(try connection.describeEmptySearch(for: query))
    }
    let thumbnails = thumbnails(of: fresh, keeping: kept, from: earlier)
    let arrangement = part.narrowing(earlier.arrangement(of: components, keeping: kept), to: stories)
    let site = Site(
      title: title, sources: sources, stories: stories, arrangement: arrangement, thumbnails: thumbnails.records)
    var files = files(of: site, storyboards: storyboards, keptSources: Set(kept.map(\.path)))
    files.merge(thumbnails.files) { first, _ in first }
    for source in unread where source.path.hasSuffix(".storyboard") && part.matches(source.path) {
      files[StoryboardPage.path(forStoryboard: source.path)] = .kept
    }
    let changes = try output.update(to: files, progress: progress("Writing file"))
    let summary = stories.isEmpty ? try connection.describeEmptySearch(for: query) : summary(of: site, changes: changes)
    return Outcome(summary: summary, hasChanged: changes.written + changes.removed > 0)
  }

  private func progress(_ step: String) -> ProgressHandler {
    { done, total in console.progress("\(step) \(done) of \(total)") }
  }

  private func thumbnails(of fresh: [StoryInfo], keeping kept: [StoryInfo], from earlier: EarlierCatalog) -> Thumbnails
  {
    let known = earlier.thumbnails
    var thumbnails = Thumbnails(
      of: fresh.flatMap(\.snapshots), paths: connection.paths, folder: folder, earlier: known,
      progress: progress("Trimming image"))
    for path in kept.flatMap(\.snapshots).map(\.path) where thumbnails.records[path] == nil {
      if let record = known[path] { thumbnails.add(record, for: path) }
    }
    return thumbnails
  }

  private func files(of site: Site, storyboards: [StoryboardInfo], keptSources: Set<String>)
    -> [SitePath: OutputFolder.Content]
  {
    let pages = Pages(site: site, storyboards: storyboards.map { StoryboardPage($0, sources: sources) })
    var files = pages.files.mapValues(OutputFolder.Content.bytes)
    for story in site.stories {
      let isKept = keptSources.contains(story.info.path)
      for picture in story.pictures {
        guard let file = picture.file else { continue }
        files[file] = isKept ? .kept : .copy(of: connection.paths.absolute(picture.snapshot.path))
      }
    }
    return files
  }

  private func summary(of site: Site, changes: OutputFolder.Changes) -> String {
    var summary = "\(countedStories(site.stories.count)) of \(counted(site.components.count, "component")): "
    summary +=
      "\(counted(changes.written, "file")) written, \(changes.removed) removed, \(changes.unchanged) unchanged."
    let missing = site.pointerCount
    if missing > 0 { summary += " Git LFS has not downloaded \(counted(missing, "image")); run `git lfs pull`." }
    return summary
  }
}
