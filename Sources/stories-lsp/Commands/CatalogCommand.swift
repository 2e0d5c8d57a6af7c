import Basics
import Platform
import Site
import StoryDaemon
import StoryProtocol

enum CatalogCommand {
  static let command: Command = Command(
    name: "catalog", operands: [.rest("QUERY")],
    summary: "Write a static site of every story, with its pictures and its snippet",
    details: """
      DIR must be new, empty or an earlier catalog. Only files that the catalog wrote are replaced or removed.
      QUERY publishes a part: each word must occur in the name or the path of a story, or of its view.
      """,
    options: [outOption, picturesOption, titleOption, sourceOption, openOption, watchOption], run: run)

  private static let defaultTitle = "Stories"
  private static let outOption = Option(name: "out", value: "DIR", isRequired: true, summary: "The folder to write")
  private static let titleOption = Option(
    name: "title", value: "TEXT", summary: "The site's name (default: \(defaultTitle))")
  private static let sourceOption = Option(
    name: "source-url", value: "TEMPLATE", summary: "Link each place in the code to this URL, with {path} and {line}")
  private static let picturesOption = Option(name: "with-pictures", summary: "Publish only the stories that have one")
  private static let openOption = Option(name: "open", summary: "Open the site in the browser")
  private static let watchOption = Option(name: "watch", summary: "Keep the site up to date until interrupted")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let watches = invocation.has(watchOption)
    let connection = try Connection(invocation, watches: watches)
    let folder = console.absolute(invocation[required: outOption])
    let builder = try CatalogBuilder(
      title: invocation[titleOption] ?? defaultTitle, query: invocation.operands.joined(separator: " "),
      needsPictures: invocation.has(picturesOption), sourceURL: invocation[sourceOption], folder: folder,
      host: connection)
    func build() throws -> CatalogBuilder.Outcome {
      // A switch of branches may bring a link at any time.
      try EmbeddedServer.checkOutputFolder(folder, root: connection.root)
      return try builder.build()
    }

    // Events are sent for changes since the last sync.
    if watches { try connection.client.send(SyncRequest()) }
    console.note(text: try build().summary)
    let overview = builder.overview
    console.print(Line(overview.text))
    if invocation.has(openOption) { open(overview, console: console) }
    if watches { try rebuildOnChanges(connection: connection, console: console, build: build) }
  }

  /// The site is written, so a machine without a browser is no failure.
  private static func open(_ page: AbsolutePath, console: Console) {
    do {
      try ChildProcess.launch(System.opener, [page.text])
    } catch {
      console.note("warning: `\(System.opener)` could not be run: \(error). Open the page yourself.")
    }
  }

  private static func rebuildOnChanges(
    connection: Connection, console: Console, build: () throws -> CatalogBuilder.Outcome
  ) throws {
    guard try connection.status().watcher != .off else {
      throw Failure.usage("`--watch` would see nothing, because the settings say `watch: off`; change that")
    }
    console.note("Watching for changes. Press Ctrl-C to stop.")
    let changeMethod = StoriesDidChangeNotification.method
    // A change may be announced during a build, when nothing is waiting for it.
    var hasChanged = false
    connection.client.onMessage = { method, params in
      if method == changeMethod { hasChanged = true }
      if method == ShowMessageNotification.method, let alert = try? ShowMessageNotification(params) {
        console.note(Line(alert.message))
      }
    }
    while hasChanged || connection.client.awaitNotification(changeMethod) != nil {
      hasChanged = false
      do {
        let outcome = try build()
        if outcome.hasChanged { console.note(text: outcome.summary) }
      } catch let failure as Failure {
        if let message = failure.message { console.error(message) }
      }
    }
  }
}
