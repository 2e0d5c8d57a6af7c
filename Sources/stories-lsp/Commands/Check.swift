import Basics
import StoryProtocol

extension Command {
  static let check: Command = Command(
    name: "check", summary: "Report missing, dead and colliding snapshots, and broken identifiers",
    details: "The exit status is 1 if there is an error. Nothing is ever changed or deleted.",
    options: [
      Option(name: "strict", summary: "Fail on warnings too"),
      Option(name: "format", choices: ["text", "xcode", "github", "sarif"], summary: "How to print (default: text)"),
      .json,
    ]
  ) { invocation in
    let (console, connection) = (invocation.console, try Connection(invocation, reportsSettings: true))
    let format = invocation.has("json") ? "json" : invocation["format"] ?? "text"
    if format == "text", connection.hasBadSettings { try connection.reportSettings() }
    // With bad settings, the other findings would come from rules that the team did not choose.
    let result: JSON =
      connection.hasBadSettings
      ? ["findings": connection.settingsFindings.json] : try connection.client.request("stories/check")
    let findings = try result["findings"].elements.map(FindingInfo.init)
    let report = FindingReport(connection, colors: console.colors)
    switch format {
    case "json": console.print(result)
    case "sarif": console.print(report.sarif(findings))
    case "xcode": findings.map(report.xcode).forEach(console.print)
    case "github": findings.map(report.github).forEach(console.print)
    default:
      findings.map(report.text).forEach(console.print)
      console.note(summary(of: findings, counts: connection.status["counts"]))
      describeUnknown(result["unknown"].elements, connection).map(console.note)
    }
    if connection.hasBadSettings { throw Failure.usage(nil) }
    let failing = invocation.has("strict") ? ["error", "warning"] : ["error"]
    if findings.contains(where: { failing.contains($0.severity.rawValue) }) { throw Failure.negative() }
  }

  /// Images that nothing explains must not look like a clean result.
  private static func describeUnknown(_ folders: [JSON], _ connection: Connection) -> String? {
    let mostFolders = 5
    let sizes = folders.map { (path: $0["path"].text, count: $0["images"].int ?? 0) }.sorted { $0.count > $1.count }
    let total = sizes.reduce(0) { $0 + $1.count }
    guard total > 0 else { return nil }
    var lines = ["Not judged: \(counted(total, "unknown image")), which no story or test explains."]
    lines += sizes.prefix(mostFolders).map { "  \($0.count) in \(connection.shown($0.path).printable)" }
    if sizes.count > mostFolders {
      lines.append(
        "  and more in \(counted(sizes.count - mostFolders, "other folder")); `stories-lsp status` lists them")
    }
    return lines.joined(separator: "\n")
  }

  private static func summary(of findings: [FindingInfo], counts: JSON) -> String {
    let tally = [("error", "error"), ("warning", "warning"), ("info", "note")].compactMap { severity, word in
      let count = findings.count { $0.severity.rawValue == severity }
      return count == 0 ? nil : counted(count, word)
    }
    let checked = [
      counted(counts["swiftFiles"].int ?? 0, "Swift file"), counted(counts["stories"].int ?? 0, "story", "stories"),
      counted(counts["linkedImages"].int ?? 0, "snapshot"),
    ]
    return "\(tally.joined(separator: ", ").nonEmpty ?? "No findings"). Checked \(checked.joined(separator: ", "))."
  }
}
