import Basics
import StoryProtocol

enum CatalogCommand {
  static let command: Command = Command(
    name: "catalog", summary: "Write a static site of every story, with its pictures and its snippet",
    details: "DIR must be new, empty or an earlier catalog. Only files that the catalog wrote are replaced or removed.",
    options: [outOption, titleOption, watchOption], run: run)

  private static let defaultTitle = "Stories"
  private static let outOption = Option(name: "out", value: "DIR", isRequired: true, summary: "The folder to write")
  private static let titleOption = Option(
    name: "title", value: "TEXT", summary: "The site's name (default: \(defaultTitle))")
  private static let watchOption = Option(name: "watch", summary: "Keep the site up to date until interrupted")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let watches = invocation.has(watchOption)
    let connection = try Connection(invocation, watches: watches)
    let builder = CatalogBuilder(
      title: invocation[titleOption] ?? defaultTitle, folder: console.absolute(invocation[required: outOption]),
      connection: connection, console: console)
    // Events are sent for changes since the last sync.
    if watches { try connection.client.send(SyncRequest()) }
    console.note(try builder.build().summary)
    console.print(builder.folder.appendingPath(Pages.overviewPath).text.printable)
    if watches { try rebuildOnChanges(builder, connection: connection, console: console) }
  }

  private static func rebuildOnChanges(_ builder: CatalogBuilder, connection: Connection, console: Console) throws {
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
        console.note(alert.message.printable)
      }
    }
    while hasChanged || connection.client.awaitNotification(changeMethod) != nil {
      hasChanged = false
      do {
        let outcome = try builder.build()
        if outcome.hasChanged { console.note(outcome.summary) }
      } catch let failure as Failure {
        if let message = failure.message { console.error(message) }
      }
    }
  }
}
