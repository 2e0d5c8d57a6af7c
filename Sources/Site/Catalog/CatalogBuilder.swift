import Basics
import Platform
import StoryProtocol

/// Asks the server for all that a catalog shows, and brings its folder up to date.
package struct CatalogBuilder {
  package struct Outcome {
    package let summary: String
    package let hasChanged: Bool
  }

  let title: String
  /// Words that choose a part of the stories. Empty for all.
  let query: String
  /// Leaves out the stories without a snapshot, and the storyboards.
  let needsPictures: Bool
  let sources: SourceLinks
  let folder: AbsolutePath
  let host: any SiteHost

  /// `sourceURL` is the template for links to the code.
  package init(
    title: String, query: String, needsPictures: Bool, sourceURL: String?, folder: AbsolutePath, host: any SiteHost
  ) throws {
    self.title = title
    self.query = query
    self.needsPictures = needsPictures
    sources = try SourceLinks(template: sourceURL)
    self.folder = folder
    self.host = host
  }

  /// The page to open.
  package var overview: AbsolutePath { folder.appendingPath(Pages.overviewPath) }

  package func build() throws -> Outcome {
    let output = try OutputFolder(folder, for: .catalog)
    defer { host.showProgress("") }
    let part = PublishedPart(query: Query(query), needsPictures: needsPictures)
    let components = try host.client.send(ComponentsRequest(query: query, views: true)).components
    let fresh = host.storiesInFull(ids: components.flatMap(\.stories), progress: progress("Reading story")).filter(
      part.admits)
    let storyboards = part.narrowing(try host.client.send(StoryboardsRequest()).storyboards)
    host.showProgress("")
    let unread = try host.reportUnread()
    let earlier = EarlierCatalog(in: folder)
    let kept = earlier.stories(from: unread, matching: part.query).filter(part.admits)
    if !kept.isEmpty { host.note("Kept \(countedStories(kept.count)) from what was not read.") }
    let stories = fresh + kept
    if needsPictures, stories.isEmpty, !components.isEmpty {
      throw Failure.negative("none of the stories has a picture; leave out `--with-pictures`")
    }
    // A mistyped query must not empty a site.
    if !part.query.isEmpty, stories.isEmpty, storyboards.isEmpty {
      throw Failure.negative(try host.describeEmptySearch(for: query))
    }
    let thumbnails = thumbnails(of: fresh, keeping: kept, from: earlier)
    let arrangement = part.narrowing(earlier.arrangement(of: components, keeping: kept), to: stories)
    let site = Catalog(
      title: title, sources: sources, stories: stories, arrangement: arrangement, thumbnails: thumbnails.records,
      days: try lastDays(of: arrangement, stories: stories))
    var files = files(of: site, storyboards: storyboards, keptSources: Set(kept.map(\.path)))
    files.merge(thumbnails.files) { first, _ in first }
    for source in unread where source.path.hasSuffix(".storyboard") && part.admits(storyboard: source.path) {
      files[StoryboardPage.path(forStoryboard: source.path)] = .kept
    }
    let changes = try output.update(to: files, progress: progress("Writing file"))
    let summary = stories.isEmpty ? try host.describeEmptySearch(for: query) : summary(of: site, changes: changes)
    return Outcome(summary: summary, hasChanged: changes.written + changes.removed > 0)
  }

  /// By path, for the files of the views and for the snapshots.
  private func lastDays(of components: [ComponentInfo], stories: [StoryInfo]) throws -> [String: String] {
    let paths = (components.compactMap(\.view?.declaration.path) + stories.flatMap(\.snapshots).map(\.path)).uniqued()
    let days = try host.client.send(LastChangedRequest(paths: paths)).days
    return Dictionary(uniqueKeysWithValues: zip(paths, days)).compactMapValues { $0 }
  }

  private func progress(_ step: String) -> ProgressHandler {
    { done, total in host.showProgress("\(step) \(done) of \(total)") }
  }

  private func thumbnails(of fresh: [StoryInfo], keeping kept: [StoryInfo], from earlier: EarlierCatalog) -> Thumbnails
  {
    let known = earlier.thumbnails
    var thumbnails = Thumbnails(
      of: fresh.flatMap(\.snapshots), root: host.root, folder: folder, earlier: known,
      progress: progress("Trimming image"))
    for path in kept.flatMap(\.snapshots).map(\.path) where thumbnails.records[path] == nil {
      if let record = known[path] { thumbnails.add(record, for: path) }
    }
    return thumbnails
  }

  private func files(of site: Catalog, storyboards: [StoryboardInfo], keptSources: Set<String>)
    -> [SitePath: OutputFolder.Content]
  {
    let pages = Pages(site: site, storyboards: storyboards.map { StoryboardPage($0, sources: sources) })
    var files = pages.files.mapValues(OutputFolder.Content.bytes)
    for story in site.stories {
      let isKept = keptSources.contains(story.info.path)
      for picture in story.pictures {
        guard let file = picture.file else { continue }
        files[file] = isKept ? .kept : .copy(of: host.root.appendingPath(picture.snapshot.path))
      }
    }
    return files
  }

  private func summary(of site: Catalog, changes: OutputFolder.Changes) -> String {
    var summary = "\(countedStories(site.stories.count)) of \(counted(site.components.count, "component")): "
    summary +=
      "\(counted(changes.written, "file")) written, \(changes.removed) removed, \(changes.unchanged) unchanged."
    let missing = site.pointerCount
    if missing > 0 { summary += " Git LFS has not downloaded \(counted(missing, "image")); run `git lfs pull`." }
    return summary
  }
}
