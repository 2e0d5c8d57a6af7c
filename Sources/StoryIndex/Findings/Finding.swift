import Basics

package struct Finding: Equatable, Sendable {
  package enum Severity: String, CaseIterable, Sendable {
    case error, warning, info, off
  }

  package enum Code: String, CaseIterable, Sendable {
    case configInvalid = "config-invalid"
    case configUnknownKey = "config-unknown-key"
    case configPathMissing = "config-path-missing"
    case fileSkipped = "file-skipped"
    case storyDuplicate = "story-duplicate"
    case storySkipped = "story-skipped"
    case snapshotCollision = "snapshot-collision"
    case snapshotCorrupt = "snapshot-corrupt"
    case snapshotDisabled = "snapshot-disabled"
    case snapshotMissing = "snapshot-missing"
    case snapshotOrphan = "snapshot-orphan"
    case snapshotStale = "snapshot-stale"
    case storyboardInvalid = "storyboard-invalid"
    case storyboardMissing = "storyboard-missing"
    case sceneMissing = "scene-missing"
    case segueMissing = "segue-missing"
    case outletMissing = "outlet-missing"
    case actionMissing = "action-missing"
    case translationStale = "translation-stale"
    case styleUndefined = "style-undefined"
    case styleDuplicate = "style-duplicate"
    case styleWildcard = "style-wildcard"
    case imageMissing = "image-missing"

    var defaultSeverity: Severity {
      switch self {
      case .configInvalid, .snapshotCollision, .snapshotCorrupt, .storyboardInvalid, .storyboardMissing, .sceneMissing:
        .error
      case .translationStale, .snapshotDisabled: .info
      default: .warning
      }
    }
  }

  package struct Related: Equatable, Sendable {
    package let path: String
    package let range: TextRange
    package let message: String
  }

  package let code: Code
  package private(set) var severity: Severity
  package let path: String
  package let range: TextRange
  package let message: String
  package var related: [Related] = []

  package init(_ code: Code, path: String, range: TextRange = .fileStart, _ message: String) {
    (self.code, severity, self.path, self.range, self.message) = (code, code.defaultSeverity, path, range, message)
  }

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
