import Basics
import StoryProtocol

enum StatusCommand {
  static let command: Command = Command(
    name: "status", summary: "Show the settings in force, the conventions recognised and the counts", options: [.json],
    run: run)

  private static func run(_ invocation: Invocation) throws {
    let colors = invocation.console.colors
    // It watches only so that it can tell which watcher a server would use.
    let connection = try Connection(invocation, watches: true)
    guard let status = try connection.query(StatusRequest())?.folders.first else { return }
    var lines = table(overview(of: status), colors: colors)
    lines += section("Snapshot folders", rows: status.snapshotFolders.map(row), colors: colors)
    lines += section("Settings in force", rows: rows(for: status.settings), colors: colors)
    invocation.console.print(lines: lines)
  }

  private static func table(_ rows: [[String]], colors: Colors) -> [Line] {
    aligned(rows, styles: [colors.dim])
  }

  private static func section(_ title: String, rows: [[String]], colors: Colors) -> [Line] {
    guard !rows.isEmpty else { return [] }
    return ["", colors.bold(title)] + table(rows, colors: colors).indented(by: 2)
  }

  private static func overview(of status: FolderStatus) -> [[String]] {
    var settings = status.settingsFile ?? "defaults"
    if let passedOver = status.passedOver { settings += " (\(passedOver) has none of our keys)" }
    return [
      ["Root", status.root ?? ""],
      ["Settings", settings],
      ["Watcher", status.watcher.rawValue],
      ["Sources", counted(status.counts.swiftFiles, "Swift file")],
      ["Stories", describeStories(status)],
      ["Images", describeImages(status.counts)],
    ]
  }

  private static func describeStories(_ status: FolderStatus) -> String {
    let total = "\(status.counts.stories) of \(counted(status.counts.components, "component"))"
    guard !status.kinds.isEmpty else { return total }
    let kinds = status.kinds.sorted { $0.key < $1.key }.map { kind, count in "\(count) \(kind)" }
    return "\(total): \(kinds.joined(separator: ", "))"
  }

  private static func describeImages(_ counts: FolderStatus.Counts) -> String {
    var parts = [
      "\(counts.linkedImages) linked", counted(counts.orphanImages, "orphan"), "\(counts.unknownImages) unknown",
    ]
    if counts.disabledImages > 0 { parts.append("\(counts.disabledImages) of switched-off tests") }
    let inSnapshotFolders = counts.linkedImages + counts.orphanImages + counts.disabledImages + counts.unknownImages
    parts.append("\(counts.images - inSnapshotFolders) outside snapshot folders")
    return parts.joined(separator: ", ")
  }

  private static func row(for folder: SnapshotFolderInfo) -> [String] {
    let orphans = folder.orphans == 1 ? "orphan" : "orphans"
    let counts: KeyValuePairs = [
      "linked": folder.linked, orphans: folder.orphans, "disabled": folder.disabled, "unknown": folder.unknown,
    ]
    let tally = counts.filter { $0.value > 0 }.map { label, count in "\(count) \(label)" }
    return [folder.convention ?? "not recognised", tally.joined(separator: ", "), folder.path]
  }

  /// Walks the JSON, since that has the keys of the settings file, and so a new setting shows by itself.
  private static func rows(for settings: SettingsInfo) -> [[String]] {
    let sections = settings.json.members ?? []
    return sections.flatMap { section -> [[String]] in
      switch section.value {
      case .object(let members): members.map { ["\(section.key).\($0.key)", $0.value.encodedText()] }
      case .array(let elements): elements.map { [section.key, $0.encodedText()] }
      default: [[section.key, section.value.encodedText()]]
      }
    }
  }
}
