import Basics
import StoryProtocol

enum StatusCommand {
  static let command: Command = Command(
    name: "status", summary: "Show the settings in force, the conventions recognised and the counts",
    options: [allOption, .json], run: run)

  private static let allOption = Option(name: "all", summary: "List every snapshot folder, and every setting")
  /// With more, those of one convention are summed up, so that the answer fits a screen.
  private static let mostFolders = 6

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    // It watches only so that it can tell which watcher a server would use.
    let connection = try Connection(invocation, watches: true)
    guard let status = try connection.query(StatusRequest(byView: true))?.folders.first else { return }
    let showsAll = invocation.has(allOption)
    let folders = status.snapshotFolders
    let folderRows = showsAll || folders.count <= mostFolders ? folders.map { row(for: [$0]) } : summary(of: folders)
    let settings = showsAll || status.settingsFile != nil ? rows(for: status.settings) : []
    var lines = aligned(overview(of: status), styles: [console.colors.dim])
    lines += section("Snapshot folders", rows: folderRows, on: console)
    lines += section("Settings in force", rows: settings, on: console)
    console.print(lines: lines)
    if !showsAll, folders.count > mostFolders { console.note("`\(allOption.spelling)` lists each folder.") }
  }

  private static func section(_ title: String, rows: [[String]], on console: Console) -> [Line] {
    guard !rows.isEmpty else { return [] }
    let table = aligned(rows, styles: [console.colors.dim], within: console.width.map { $0 - 2 })
    return ["", console.colors.bold(title)] + table.indented(by: 2)
  }

  /// A row for each convention, and then for the folders with the most images that have no owner.
  private static func summary(of folders: [SnapshotFolderInfo]) -> [[String]] {
    let byConvention = folders.grouped(by: \.convention)
    let troubled = folders.filter { $0.orphans + $0.unknown > 0 && byConvention[$0.convention]?.count != 1 }
    let worst = troubled.sorted { $0.orphans + $0.unknown > $1.orphans + $1.unknown }.prefix(mostFolders)
    let sums = folders.map(\.convention).uniqued().compactMap { byConvention[$0] }.map(row)
    return sums + worst.map { ["  of those"] + row(for: [$0]).dropFirst() }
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

  /// For one folder, or for several of one convention.
  private static func row(for folders: [SnapshotFolderInfo]) -> [String] {
    let sum = { (count: KeyPath<SnapshotFolderInfo, Int>) in folders.reduce(0) { $0 + $1[keyPath: count] } }
    let counts: KeyValuePairs = [
      "linked": sum(\.linked), sum(\.orphans) == 1 ? "orphan" : "orphans": sum(\.orphans),
      "disabled": sum(\.disabled), "unknown": sum(\.unknown),
    ]
    let tally = counts.filter { $0.value > 0 }.map { label, count in "\(count) \(label)" }
    let place = folders.only?.path ?? counted(folders.count, "folder")
    return [folders[0].convention ?? "not recognised", tally.joined(separator: ", "), place]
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
