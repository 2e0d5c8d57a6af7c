import Basics
import StoryProtocol

/// Findings as workflow commands of GitHub Actions.
struct GitHubReport {
  let checkout: RepositoryPaths

  /// GitHub shows only ten annotations for a step, and its log has no place for the others. So each is said plainly too.
  func lines(_ finding: FindingInfo) -> [Line] {
    let start = finding.location.range.start
    let place = "\(checkout.path(of: finding.path)):\(start.lineFromOne):\(start.columnFromOne)"
    return [annotation(finding), "\(place): \(finding.severity.rawValue): \(finding.message) [\(finding.code)]"]
  }

  private func annotation(_ finding: FindingInfo) -> Line {
    let start = finding.location.range.start
    let properties = [
      property("file", checkout.path(of: finding.path)),
      property("line", String(start.lineFromOne)),
      property("col", String(start.columnFromOne)),
      property("title", finding.code),
    ]
    let level = finding.severity == .info ? "notice" : finding.severity.rawValue
    return .workflowCommand("::\(level) \(properties.joined(separator: ","))::\(escaped(finding.message))")
  }

  private func property(_ name: String, _ value: String) -> String {
    "\(name)=" + escaped(value).replacingAll(":", with: "%3A").replacingAll(",", with: "%2C")
  }

  private func escaped(_ text: String) -> String {
    text.replacingAll("%", with: "%25").replacingAll("\r", with: "%0D").replacingAll("\n", with: "%0A")
  }
}
