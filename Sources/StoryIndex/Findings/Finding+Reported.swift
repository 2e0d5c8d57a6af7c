import Basics
import SourceModel

extension Finding {
  /// The findings that the settings and the comments let through, with their severities, by place.
  package static func reported(_ findings: [Finding], in facts: WorkspaceFacts) -> [Finding] {
    guard !findings.isEmpty else { return [] }
    let fileSilences = FileSilences(facts.fileSilences.values.joined())
    var lineSilences: [WorkspacePath: LineSilences] = [:]
    var reported: [Finding] = []
    for var finding in findings {
      if let severity = facts.environment.settings.severities[finding.code] { finding.severity = severity }
      guard finding.severity != .off, !fileSilences.cover(finding) else { continue }
      if let silences = facts.sources[finding.path]?.silences, !silences.isEmpty {
        let own = lineSilences[finding.path] ?? LineSilences(silences)
        lineSilences[finding.path] = own
        if own.cover(finding) { continue }
      }
      reported.append(finding)
    }
    return reported.sorted { $0.isListed(before: $1) }
  }

  func isListed(before other: Finding) -> Bool {
    guard path == other.path else { return path < other.path }
    return (range.start, code.rawValue, message) < (other.range.start, other.code.rawValue, other.message)
  }
}
