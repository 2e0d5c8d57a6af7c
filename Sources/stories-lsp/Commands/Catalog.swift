import Basics
import StoryProtocol

extension Command {
  static let catalog: Command = Command(
    name: "catalog", summary: "Write a static site of every story, with its pictures and its snippet",
    details: "DIR must be new, empty or an earlier catalog. Only files that the catalog wrote are replaced or removed.",
    options: [
      Option(name: "out", value: "DIR", isRequired: true, summary: "The folder to write"),
      Option(name: "title", value: "TEXT", summary: "The site's name (default: Stories)"),
      Option(name: "watch", summary: "Keep the site up to date until interrupted"),
    ]
  ) { invocation in
    let (console, folder) = (invocation.console, invocation.console.absolute(invocation["out"] ?? ""))
    let connection = try Connection(invocation, watches: invocation.has("watch"))
    let build = {
      try writeCatalog(titled: invocation["title"] ?? "Stories", to: folder, from: connection, console: console)
    }
    // Events are sent for changes since the last sync.
    if invocation.has("watch") { try connection.client.request("stories/sync") }
    console.note(try build().summary)
    console.print(folder.appendingPath("index.html").printable)
    guard invocation.has("watch") else { return }
    guard connection.status["watcher"] != "off" else {
      throw Failure.usage("`--watch` would see nothing, because the settings say `watch: off`; change that")
    }
    console.note("Watching for changes. Press Ctrl-C to stop.")
    var hasChanged = false
    connection.client.onMessage = { method, params in
      hasChanged = hasChanged || method == "stories/didChange"
      if method == "window/showMessage" { console.note(params["message"].text.printable) }
    }
    while hasChanged || connection.client.awaitNotification("stories/didChange") != nil {
      hasChanged = false
      do {
        let result = try build()
        if result.hasChanged { console.note(result.summary) }
      } catch let failure as Failure {
        failure.message.map(console.error)
      }
    }
  }
}

private func writeCatalog(titled title: String, to folder: String, from connection: Connection, console: Console) throws
  -> (summary: String, hasChanged: Bool)
{
  let output = try OutputFolder(folder)
  defer { console.progress(nil) }
  let site = Site(
    title: title, stories: try connection.storiesInFull { console.progress("Reading story \($0) of \($1)") })
  let storyboards = try connection.client.request("stories/storyboards")["storyboards"].elements.map(
    StoryboardPage.init)
  var files = Pages(site: site, storyboards: storyboards).files.mapValues(OutputFolder.Content.bytes)
  let pictures = site.stories.flatMap(\.pictures)
  for picture in pictures { picture.file.map { files[$0] = .copy(of: connection.absolute(picture.snapshot.path)) } }
  let (written, removed) = try output.update(to: files) { console.progress("Writing file \($0) of \($1)") }
  let pointers = Set(pictures.filter { $0.snapshot.image?.state == .lfsPointer }.map(\.snapshot.path)).count
  let summary =
    "\(counted(site.stories.count, "story", "stories")) of \(counted(site.components.count, "component")): "
    + "\(counted(written, "file")) written, \(removed) removed, \(files.count - written) unchanged."
    + (pointers == 0 ? "" : " Git LFS has not downloaded \(counted(pointers, "image")); run `git lfs pull`.")
  return (site.stories.isEmpty ? connection.describeEmptySearch(for: "") : summary, written + removed > 0)
}
