import Basics
import Platform
import StoryDaemon
import StoryProtocol

extension Command {
  static let list: Command = Command(
    name: "list", operands: ["[QUERY...]"], summary: "List the stories, one a line",
    details: "Each word of QUERY must occur in a story's component, name or path, in any case.",
    options: [
      Option(name: "kind", value: "K", summary: "Only stories of this kind, such as `test` or `preview`"), .json,
    ]
  ) { invocation in
    let (console, connection) = (invocation.console, try Connection(invocation))
    let query = invocation.operands.joined(separator: " ")
    guard let result = try connection.query("stories/list", ["query": query.json, "kind": invocation["kind"].json])
    else { return }
    let stories = try result["stories"].elements.map(StoryInfo.init)
    guard !stories.isEmpty else {
      let kind = invocation["kind"].map { "--kind \($0)" }
      return console.note(
        connection.describeEmptySearch(for: [query.nonEmpty, kind].compactMap { $0 }.joined(separator: " ")))
    }
    let colors = console.colors
    let rows = stories.map { story in
      let snapshots = story.snapshots.isEmpty ? "-" : counted(story.snapshots.count, "snapshot")
      return [
        story.title.printable, story.kind + (story.isDynamic ? ", dynamic" : ""), snapshots,
        connection.place(of: story) + (story.label == story.name ? "" : "  " + story.label.printable),
      ]
    }
    console.print(aligned(rows, styles: [colors.bold, colors.dim, { $0 }, colors.dim]).joined(separator: "\n"))
    if console.isInteractive { console.note(connection.summary(of: stories)) }
  }

  static let show: Command = Command(
    name: "show", operands: ["STORY"], summary: "Show a story's documentation, snippet and snapshots", options: [.json]
  ) { invocation in
    let (colors, connection) = (invocation.console.colors, try Connection(invocation))
    guard let result = try connection.query("stories/show", ["story": invocation.operands[0].json]) else { return }
    let story = try StoryInfo(result)
    let indented = { (text: String) in
      text.lines.map { $0.isEmpty ? "" : "    " + $0.printable }.joined(separator: "\n")
    }
    let kind = story.isDynamic ? "\(story.kind), dynamic: only run time can count or name what it shows" : story.kind
    let snapshots = story.snapshots.map {
      [$0.label.printable, $0.image?.summary ?? "", connection.shown($0.path).printable]
    }
    let subject = story.label == story.name ? "" : "  " + story.label.printable
    let blocks: [String?] = [
      "\(colors.bold(story.title.printable))\(subject)  \(colors.dim(kind))\n\(connection.place(of: story))",
      story.details?.documentation?.lines.map(\.printable).joined(separator: "\n"),
      story.details?.snippet.nonEmpty.map(indented),
      aligned(snapshots, styles: [colors.bold, colors.dim]).joined(separator: "\n").nonEmpty ?? "No snapshots.",
    ]
    invocation.console.print(blocks.compactMap { $0 }.joined(separator: "\n\n"))
  }

  static let locate: Command = Command(
    name: "locate", operands: ["STORY|IMAGE"], summary: "Print path:line:column of a story, or of an image's story",
    details: "IMAGE is a snapshot's path or file name, or that of a test's `failed_` or `diff_` copy.", options: [.json]
  ) { invocation in
    let connection = try Connection(invocation)
    let name = invocation.operands[0]
    var params: JSON = ["story": name.json]
    let looksLikeImage = [".png", ".jpg", ".jpeg", ".heic"].contains(where: name.lowercased().hasSuffix)
    // A story may be called `Photo/cat.png`.
    if looksLikeImage, (try? connection.client.request("stories/locate", params)) == nil {
      let local = invocation.console.absolute(name)
      params = [
        "image": (FileSystem.stamp(of: local) == nil ? name : local.relative(to: connection.root) ?? local).json
      ]
    }
    guard let result = try connection.query("stories/locate", params) else { return }
    invocation.console.print(connection.place(try Location(result)).printable)
  }

  static let snapshots: Command = Command(
    name: "snapshots", operands: ["STORY"], summary: "Print the paths of a story's snapshots, one a line",
    options: [Option(name: "variant", value: "V", summary: "Only this variant or label, such as `dark`"), .json]
  ) { invocation in
    let connection = try Connection(invocation)
    let story = invocation.operands[0].json
    let params: JSON = ["story": story, "variant": invocation["variant"].json]
    guard let result = try connection.query("stories/snapshots", params) else { return }
    let paths = result["snapshots"].elements.map { connection.shown($0["path"].text).printable }
    guard paths.isEmpty else { return invocation.console.print(paths.joined(separator: "\n")) }
    let info = try StoryInfo(connection.client.request("stories/show", ["story": story]))
    let variants = info.snapshots.map(\.label).joined(separator: ", ")
    let searched = counted(connection.status["counts"]["images"].int ?? 0, "image")
    let problem =
      variants.isEmpty
      ? "has no snapshot among the workspace's \(searched); `stories-lsp status` shows what was recognised"
      : "has no variant `\(invocation["variant"] ?? "")`; it has \(variants)"
    invocation.console.note("\(info.title) \(problem).".printable)
  }

  static let call: Command = Command(
    name: "call", operands: ["METHOD", "[PARAMS_JSON]"], summary: "Send any request and print its result",
    details: #"For example: stories-lsp call stories/list '{"component": "Tag"}'"#, options: [.json]
  ) { invocation in
    let params: JSON
    do {
      params = try JSON(parsing: Array((invocation.operands[safe: 1] ?? "{}").utf8))
    } catch {
      throw Failure.usage("PARAMS_JSON is not JSON: \(error); pass one object, in single quotes")
    }
    invocation.console.print(try Connection(invocation).client.request(invocation.operands[0], params))
  }

  static let serve: Command = Command(
    name: "serve", summary: "Run the language server on standard input and output",
    details:
      "This is also what runs with no command, unless on a terminal. `--root` serves when the client names none.",
    options: [
      Option(name: "stdio", summary: "Accepted for editors that pass it; there is no other transport"),
      Option(name: "clientProcessId", value: "PID", summary: "End when this process does"),
    ]
  ) { invocation in
    let defaults = ServerDefaults(
      root: invocation["root"].map(invocation.console.absolute),
      settingsPath: invocation["config"].map(invocation.console.absolute),
      parentProcess: invocation["clientProcessId"]?.asNumber)
    let status = serveOnStandardStreams(defaults)
    if status != 0 { throw Failure(status: status, message: nil) }
  }
}

extension Connection {
  func place(of story: StoryInfo) -> String {
    place(Location(uri: story.location.uri, range: story.selectionRange)).printable
  }

  fileprivate func summary(of stories: [StoryInfo]) -> String {
    let (components, images) = (Set(stories.map(\.component)), Set(stories.flatMap(\.snapshots).map(\.path)))
    return "\(counted(stories.count, "story", "stories")) of \(counted(components.count, "component")), "
      + counted(images.count, "snapshot")
  }

  func describeEmptySearch(for query: String) -> String {
    let status = status
    let count = status["counts"]["stories"].int ?? 0
    guard count == 0 else {
      return
        "No story matches `\(query.printable)`. Searched the components, names and paths of \(counted(count, "story", "stories"))."
    }
    let settings = status["settings"]["stories"]
    let forms =
      settings["functionPrefixes"].elements.map { "`\($0.text)` functions" } + ["`#Preview`"]
      + settings["providerProtocols"].elements.map { "`\($0.text)`" }
    let limits = status["settingsFile"].string.map { " and what \($0) leaves out" } ?? ""
    return """
      No stories in \(root.printable).
      Searched \(counted(status["counts"]["swiftFiles"].int ?? 0, "Swift file")) for \(forms.joined(separator: ", ")), \
      for catalog libraries, and for tests that own images.
      Not searched: hidden, ignored and dependency folders\(limits.printable). `--root DIR` looks elsewhere.
      """
  }
}
