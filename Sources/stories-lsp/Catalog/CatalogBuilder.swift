import Basics
import StoryProtocol

/// Asks the server for all that a catalog shows, and brings its folder up to date.
struct CatalogBuilder {
  struct Outcome {
    let summary: String
    let hasChanged: Bool
  }

  let title: String
  let folder: AbsolutePath
  let connection: Connection
  let console: Console

  func build() throws -> Outcome {
    let output = try OutputFolder(folder, for: .catalog)
    defer { console.clearProgress() }
    var stories = try connection.storiesInFull { done, total in console.progress("Reading story \(done) of \(total)") }
    let storyboards = try connection.client.send(StoryboardsRequest()).storyboards
    console.clearProgress()
    let unread = try connection.reportUnread()
    let kept = EarlierStories.read(in: folder, from: unread)
    if !kept.isEmpty { console.note("Kept \(countedStories(kept.count)) from what was not read.") }
    let keptPaths = Set(kept.map(\.path))
    stories += kept
    let site = Site(title: title, stories: stories)
    var files = files(of: site, storyboards: storyboards, keptSources: keptPaths)
    for source in unread where source.path.hasSuffix(".storyboard") {
      files[StoryboardPage.path(forStoryboard: source.path)] = .kept
    }
    let changes = try output.update(to: files) { done, total in console.progress("Writing file \(done) of \(total)") }
    let summary = stories.isEmpty ? try connection.describeEmptySearch(for: "") : summary(of: site, changes: changes)
    return Outcome(summary: summary, hasChanged: changes.written + changes.removed > 0)
  }

  private func files(of site: Site, storyboards: [StoryboardInfo], keptSources: Set<String>)
    -> [SitePath: OutputFolder.Content]
  {
    let pages = Pages(site: site, storyboards: storyboards.map(StoryboardPage.init))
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
    let pointers = site.pictures.map(\.snapshot).filter { $0.image?.state == .lfsPointer }
    let missing = Set(pointers.map(\.path)).count
    if missing > 0 { summary += " Git LFS has not downloaded \(counted(missing, "image")); run `git lfs pull`." }
    return summary
  }
}
