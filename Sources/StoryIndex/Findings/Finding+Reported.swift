import Basics
import SourceModel

extension Finding {
  /// The findings that the settings and the comments let through, with their severities, by place.
  package static func reported(_ findings: [Finding], in facts: WorkspaceFacts) -> [Finding] {
    guard !findings.isEmpty else { return [] }
    let byFile = facts.sources.values.flatMap(\.silences).filter { !$0.files.isEmpty }
    return findings.compactMap { finding in
      var finding = finding
      finding.severity = facts.settings.severities[finding.code] ?? finding.severity
      let here = facts.sources[finding.path]?.silences.filter {
        $0.files.isEmpty && $0.lines.contains(finding.range.start.line)
      }
      let elsewhere = byFile.filter {
        $0.files.contains { $0.matches(finding.path.fileName) || $0.matches(finding.path) }
      }
      let isSilenced = ((here ?? []) + elsewhere).contains { $0.codes.contains(finding.code) }
      return isSilenced || finding.severity == .off ? nil : finding
    }.sorted {
      $0.path == $1.path
        ? ($0.range.start, $0.code.rawValue, $0.message) < ($1.range.start, $1.code.rawValue, $1.message)
        : $0.path.precedes($1.path)
    }
  }
}
