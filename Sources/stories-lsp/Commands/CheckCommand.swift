import Basics
import Platform
import StoryProtocol

enum CheckCommand {
  static let command: Command = Command(
    name: "check", operands: [.rest("FILE")],
    summary: "Report missing, dead and colliding snapshots, and broken identifiers",
    details: """
      With FILE, only the findings about those files and folders count. The exit status is 1 if there is an error. \
      Nothing is ever changed or deleted.
      """,
    options: [sinceOption, strictOption, formatOption, .json], run: run)

  private enum Format: String {
    case text, xcode, github, sarif, json

    /// JSON has an option of its own, as in every command.
    static let choices: [Format] = [.text, .xcode, .github, .sarif]

    /// Xcode counts columns in bytes. JSON and SARIF count UTF-16 units, and so does text, to agree with them.
    var columns: PositionEncoding { self == .xcode ? .utf8 : .utf16 }
  }

  private static let sinceOption = Option(
    name: "since", value: "REV", summary: "Only the findings that REV did not have; `main...` is where HEAD left main")
  private static let strictOption = Option(name: "strict", summary: "Fail on warnings too")
  private static let formatOption = Option(
    name: "format", choices: Format.choices.map(\.rawValue), summary: "How to print (default: text)")

  /// `status --all` lists all the folders with unknown images, so a few are enough here.
  private static let mostUnknownFolders = 5

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let format = chosenFormat(invocation)
    let connection = try Connection(invocation, reportsSettings: true, columns: format.columns)
    // With bad settings, the other findings would come from rules that the team did not choose.
    guard !connection.hasBadSettings else {
      if format == .text { return try connection.reportSettings() }
      let result = CheckSettingsRequest.Result(findings: connection.settingsFindings)
      print(result.findings, of: result, as: format, paths: connection.paths, on: console)
      throw Failure.usage()
    }
    let files = invocation.operands.map { connection.paths.forServer(console.absolute($0)) }
    let result = try connection.client.send(CheckRequest(files: files, since: invocation[sinceOption]))
    print(
      result.findings, deadFolders: result.deadFolders, of: result, as: format, paths: connection.paths, on: console)
    for note in result.notes where format != .json { console.note("note: \(note)") }
    if format == .text {
      console.note(summary(of: result.findings, counts: try connection.status().counts))
      noteUnknownImages(result.unknown, paths: connection.paths, on: console)
    }
    if format != .json, let leftOut = result.leftOut { note(leftOut, on: console) }
    let failing: [FindingInfo.Severity] = invocation.has(strictOption) ? [.error, .warning] : [.error]
    if result.findings.contains(where: { failing.contains($0.severity) }) { throw Failure.negative() }
  }

  private static func chosenFormat(_ invocation: Invocation) -> Format {
    if invocation.has(.json) { return .json }
    return invocation.choice(formatOption) ?? .text
  }

  /// JSON shows the whole `result`, and the other formats only its findings.
  private static func print(
    _ findings: [FindingInfo], deadFolders: [String] = [], of result: some WireValue, as format: Format,
    paths: PathDisplay, on console: Console
  ) {
    switch format {
    case .json:
      console.print(json: result.json)
    case .sarif:
      console.print(json: SARIFReport(checkout: RepositoryPaths(around: paths)).log(findings))
    case .text:
      let report = TextReport(paths: paths, colors: console.colors)
      console.print(lines: report.lines(findings, deadFolders: deadFolders))
    case .xcode:
      let report = XcodeReport(paths: paths)
      console.print(lines: findings.flatMap(report.lines))
    case .github:
      let report = GitHubReport(checkout: RepositoryPaths(around: paths))
      console.print(lines: findings.flatMap(report.lines))
    }
  }

  private static func summary(of findings: [FindingInfo], counts: FolderStatus.Counts) -> Line {
    let nouns: KeyValuePairs<FindingInfo.Severity, String> = [.error: "error", .warning: "warning", .info: "note"]
    var tally: [String] = []
    for (severity, noun) in nouns {
      let count = findings.count { $0.severity == severity }
      if count > 0 { tally.append(counted(count, noun)) }
    }
    let found = tally.isEmpty ? "No findings" : tally.joined(separator: ", ")
    let checked = [
      counted(counts.swiftFiles, "Swift file"), countedStories(counts.stories),
      counted(counts.linkedImages, "snapshot"),
    ]
    return "\(found). Checked \(checked.joined(separator: ", "))."
  }

  private static func note(_ leftOut: CheckRequest.LeftOut, on console: Console) {
    if leftOut.elsewhere > 0 { console.note("Left out: \(counted(leftOut.elsewhere, "finding")) about other files.") }
    guard let since = leftOut.since, leftOut.older > 0 else { return }
    console.note("Left out: \(counted(leftOut.older, "older finding")), already in \(since).")
  }

  /// Images that nothing explains must not look like a clean result.
  private static func noteUnknownImages(_ folders: [UnknownImages], paths: PathDisplay, on console: Console) {
    let total = folders.reduce(0) { $0 + $1.images }
    guard total > 0 else { return }
    console.note("Not judged: \(counted(total, "unknown image")), which no story or test explains.")
    let largestFirst = folders.sorted { $0.images > $1.images }
    for folder in largestFirst.prefix(mostUnknownFolders) {
      console.note("  \(folder.images) in \(paths.shown(folder.path))")
    }
    let unlisted = folders.count - mostUnknownFolders
    if unlisted > 0 {
      console.note("  and more in \(counted(unlisted, "other folder")); `stories-lsp status --all` lists them")
    }
  }
}
