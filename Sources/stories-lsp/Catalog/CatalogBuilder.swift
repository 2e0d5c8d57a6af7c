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
    let output = try OutputFolder(folder)
    defer { console.clearProgress() }
    let stories = try connection.storiesInFull { done, total in console.progress("Reading story \(done) of \(total)") }
    let site = Site(title: title, stories: stories)
    let changes = try output.update(to: files(of: site)) { done, total in
      console.progress("Writing file \(done) of \(total)")
    }
    let summary = stories.isEmpty ? try connection.describeEmptySearch(for: "") : summary(of: site, changes: changes)
    return Outcome(summary: summary, hasChanged: changes.written + changes.removed > 0)
  }

  private func files(of site: Site) throws -> [SitePath: OutputFolder.Content] {
    let storyboards = try connection.client.send(StoryboardsRequest()).storyboards
    let pages = Pages(site: site, storyboards: storyboards.map(StoryboardPage.init))
    var files = pages.files.mapValues(OutputFolder.Content.bytes)
    for picture in site.pictures {
      guard let file = picture.file else { continue }
      files[file] = .copy(of: connection.paths.absolute(picture.snapshot.path))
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
