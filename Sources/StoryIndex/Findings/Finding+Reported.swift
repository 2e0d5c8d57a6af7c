import Basics
import SourceModel

extension Finding {
  /// The findings that the settings and the comments let through, with their severities, by place.
  package static func reported(_ findings: [Finding], in facts: WorkspaceFacts) -> [Finding] {
    guard !findings.isEmpty else { return [] }
    let silencesNamingFiles = facts.sources.values.flatMap(\.silences).filter { !$0.files.isEmpty }
    var reported: [Finding] = []
    for var finding in findings {
      if let severity = facts.settings.severities[finding.code] { finding.severity = severity }
      guard finding.severity != .off else { continue }
      let ownSilences = facts.sources[finding.path]?.silences ?? []
      if ownSilences.contains(where: finding.isOnLineSilenced) { continue }
      if silencesNamingFiles.contains(where: finding.isInFileSilenced) { continue }
      reported.append(finding)
    }
    return reported.sorted { $0.isListed(before: $1) }
  }

  private func isOnLineSilenced(by silence: Silence) -> Bool {
    silence.files.isEmpty && silence.codes.contains(code) && silence.lines.contains(range.start.line)
  }

  private func isInFileSilenced(by silence: Silence) -> Bool {
    guard silence.codes.contains(code) else { return false }
    return silence.files.contains { $0.matches(path.fileName) || $0.matches(path.text) }
  }

  private func isListed(before other: Finding) -> Bool {
    guard path == other.path else { return path < other.path }
    return (range.start, code.rawValue, message) < (other.range.start, other.code.rawValue, other.message)
  }
}
