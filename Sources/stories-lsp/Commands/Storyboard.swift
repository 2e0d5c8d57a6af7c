import Basics
import Platform
import StoryProtocol

extension Command {
  static let storyboard: Command = Command(
    name: "storyboard", summary: "List, draw and split storyboards",
    details: "FILE is a storyboard's path or its name.",
    subcommands: [storyboardList, storyboardGraph, storyboardSuggest, storyboardSplit])

  private static let noStoryboards =
    "No storyboards. Searched the workspace, but for hidden, ignored and dependency folders."

  private static let storyboardList: Command = Command(
    name: "list", operands: ["[FILE]"], summary: "List each storyboard's scenes and segues", options: [.json]
  ) { invocation in
    let (console, connection) = (invocation.console, try Connection(invocation))
    guard let boards = try connection.query("stories/storyboards", connection.file(invocation))?["storyboards"].elements
    else { return }
    guard !boards.isEmpty else { return console.note(noStoryboards) }
    let blocks = boards.map { board in
      let scenes = board["scenes"].elements
      let names = Dictionary(scenes.map { ($0["id"].text, $0["name"].text) }) { first, _ in first }
      let rows = scenes.map { scene in
        let segues = scene["segues"].elements.map { segue in
          (segue["identifier"].string.map { $0 + " " } ?? "")
            + (names[segue["destination"].text].map { "→ \($0)" } ?? "(\(segue["kind"].text))")
        }
        let kind = StoryboardPage.kind(of: scene)
        return [
          scene["id"].text, scene["name"].text + (scene["initial"].isTrue ? " (initial)" : ""), kind,
          segues.joined(separator: ", "),
        ].map(\.printable)
      }
      let counts =
        "\(counted(scenes.count, "scene")), \(counted(scenes.flatMap { $0["segues"].elements }.count, "segue"))"
      let heading =
        console.colors.bold(connection.shown(board["path"].text).printable) + "  "
        + (board["valid"].isTrue ? counts : "cannot be read")
      return
        ([heading] + aligned(rows, styles: [console.colors.dim, { $0 }, console.colors.dim]).map { "  " + $0.trimmed })
        .joined(separator: "\n")
    }
    console.print(blocks.joined(separator: "\n\n"))
  }

  private static let storyboardGraph: Command = Command(
    name: "graph", operands: ["[FILE]"], summary: "Print the scenes and segues as a graph",
    options: [
      Option(name: "format", choices: ["mermaid", "dot"], summary: "The graph's language (default: mermaid)"), .json,
    ]
  ) { invocation in
    let connection = try Connection(invocation)
    var params = connection.file(invocation)
    params["format"] = invocation["format"].json
    guard let text = try connection.query("stories/storyboardGraph", params)?["text"].text else { return }
    invocation.console.print(text.lines.map(\.printable).joined(separator: "\n"))
    if !text.includes("subgraph") { invocation.console.note(noStoryboards) }
  }

  private static let storyboardSuggest: Command = Command(
    name: "suggest", operands: ["FILE"], summary: "Propose groups of scenes that few segues cross", options: [.json]
  ) { invocation in
    let (console, connection) = (invocation.console, try Connection(invocation))
    guard let result = try connection.query("stories/storyboardSuggest", connection.file(invocation)) else { return }
    let blocks = result["groups"].elements.map { group in
      let scenes = group["scenes"].elements
      let arguments = [
        "stories-lsp", "storyboard", "split", connection.shown(result["path"].text), "--scenes",
        scenes.map { $0["handle"].text }.joined(separator: ","), "--into", group["name"].text,
      ]
      return """
        \(console.colors.bold(group["name"].text)): \(counted(scenes.count, "scene")), \
        \(counted(group["innerSegues"].int ?? 0, "segue")) inside, \(group["crossingSegues"].int ?? 0) crossing
          \(scenes.map { $0["name"].text }.joined(separator: ", ").printable)
          \(console.colors.dim(arguments.map(\.shellQuoted).joined(separator: " ").printable))
        """
    }
    guard !blocks.isEmpty else {
      return console.note("No group of scenes in \(result["path"].text.printable) stands apart from the initial one.")
    }
    console.print(blocks.joined(separator: "\n\n"))
  }

  private static let storyboardSplit: Command = Command(
    name: "split", operands: ["FILE"], summary: "Move scenes to a new storyboard",
    details: """
      References, literal Swift call sites, translations and the Xcode project follow. It prints a diff, and changes \
      nothing without `--write`.
      """,
    options: [
      Option(name: "scenes", value: "A,B", isRequired: true, summary: "The scenes, by identifier, class or id"),
      Option(name: "into", value: "NAME", isRequired: true, summary: "The new storyboard's name"),
      Option(name: "alone", summary: "Move only these, even if that parts a container from its children"),
      Option(name: "write", summary: "Change the files: all of them, or none"), .json,
    ]
  ) { invocation in
    let (console, connection) = (invocation.console, try Connection(invocation))
    var params = connection.file(invocation)
    params["scenes"] = (invocation["scenes"] ?? "").pieces(",").map(\.trimmed).json
    params["into"] = invocation["into"].map { $0.withoutSuffix(".storyboard") ?? $0 }.json
    (params["alone"], params["write"]) = (invocation.has("alone").json, invocation.has("write").json)
    guard let result = try connection.query("stories/storyboardSplit", params) else { return }
    let files = result["files"].elements
    for file in files {
      guard !invocation.has("write") else {
        console.print(
          "\(file["created"].isTrue ? "created" : "changed")  \(connection.shown(file["path"].text).printable)")
        continue
      }
      // Into a pipe the diff goes byte for byte, so that it can be applied.
      let lines = file["diff"].text.utf8.split(separator: 10).map { String(utf8: $0) }
      let tinted = { (line: String) in
        (line.hasPrefix("+") ? console.colors.green : line.hasPrefix("-") ? console.colors.red : { $0 })(line)
      }
      console.print(
        (console.colors.isOn ? lines.map { tinted(($0.withoutSuffix("\r") ?? $0).printable) } : lines).joined(
          separator: "\n"))
    }
    for note in result["notes"].elements { console.note("note: \(note.text.printable)") }
    for site in result["unproven"].elements {
      console.note(
        "\(connection.place(try Location(site["location"]))): warning: check this call: \(site["message"].text)"
          .printable)
    }
    let what =
      "\(counted(result["scenes"].elements.count, "scene")) to \(connection.shown(result["path"].text).printable)"
    console.note(
      invocation.has("write")
        ? "Moved \(what). Every segue reaches the controller that it did."
        : "This would move \(what), changing \(counted(files.count, "file")). Add `--write` to do it.")
  }
}

extension Connection {
  /// The FILE operand as params: a path from the current folder if there is such a file, else a name.
  fileprivate func file(_ invocation: Invocation) -> JSON {
    guard let name = invocation.operands.first else { return [:] }
    let path = invocation.console.absolute(name)
    return ["file": (FileSystem.stamp(of: path)?.type == .file ? path : name).json]
  }
}

extension String {
  var shellQuoted: String {
    let isPlain = utf8.allSatisfy { $0.isLetter || $0.isDigit || "-_.,/".utf8.contains($0) }
    return isPlain && !isEmpty ? self : "'" + replacingAll("'", with: "'\\''") + "'"
  }
}
