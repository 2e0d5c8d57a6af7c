import Basics
import StoryProtocol

extension Command {
  static let status: Command = Command(
    name: "status", summary: "Show the settings in force, the conventions recognised and the counts", options: [.json]
  ) { invocation in
    let (console, connection) = (invocation.console, try Connection(invocation, watches: true))
    guard let status = try connection.query("stories/status")?["folders"].elements.first else { return }
    let count = { (key: String) in status["counts"][key].int ?? 0 }
    let kinds = (status["kinds"].members ?? []).map { "\($0.value.int ?? 0) \($0.key)" }.joined(separator: ", ")
    let passedOver = status["passedOver"].string.map { " (\($0) has none of our keys)" } ?? ""
    let inFolders = ["linkedImages", "orphanImages", "disabledImages", "unknownImages"].map(count).reduce(0, +)
    let others = count("images") - inFolders
    let disabled = count("disabledImages") == 0 ? "" : "\(count("disabledImages")) of switched-off tests, "
    let overview = [
      ["Root", status["root"].text], ["Settings", (status["settingsFile"].string ?? "defaults") + passedOver],
      ["Watcher", status["watcher"].text], ["Sources", counted(count("swiftFiles"), "Swift file")],
      [
        "Stories",
        "\(count("stories")) of \(counted(count("components"), "component"))" + (kinds.isEmpty ? "" : ": \(kinds)"),
      ],
      [
        "Images",
        "\(count("linkedImages")) linked, \(counted(count("orphanImages"), "orphan")), \(count("unknownImages")) unknown, "
          + "\(disabled)\(others) outside snapshot folders",
      ],
    ]
    let folders = status["snapshotFolders"].elements.map { folder in
      let tally = ["linked", "orphans", "disabled", "unknown"].compactMap { key in
        folder[key] == 0 ? nil : "\(folder[key].int ?? 0) \(key)"
      }
      return [folder["convention"].string ?? "not recognised", tally.joined(separator: ", "), folder["path"].text]
    }
    let settings = (status["settings"].members ?? []).flatMap { section in
      section.value.members?.map { ["\(section.key).\($0.key)", $0.value.encodedText()] }
        ?? section.value.array?.map { [section.key, $0.encodedText()] } ?? [[section.key, section.value.encodedText()]]
    }
    let table = { (rows: [[String]]) in aligned(rows.map { $0.map(\.printable) }, styles: [console.colors.dim]) }
    var lines = table(overview)
    for (title, rows) in [("Snapshot folders", folders), ("Settings in force", settings)] where !rows.isEmpty {
      lines += ["", console.colors.bold(title)] + table(rows).map { "  " + $0 }
    }
    console.print(lines.joined(separator: "\n"))
  }
}
