import Basics

/// A problem in the workspace. `docs/checks.md` describes each code.
package struct Finding: Equatable, Sendable {
  package enum Severity: String, CaseIterable, Sendable {
    case error, warning, info, off
  }

  package enum Code: String, CaseIterable, Sendable {
    case configInvalid = "config-invalid"
    case configUnknownKey = "config-unknown-key"
    case configPathMissing = "config-path-missing"
    case fileSkipped = "file-skipped"
    case changeInterrupted = "change-interrupted"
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
    case classMissing = "class-missing"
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
      case .changeInterrupted: .error
      case .translationStale, .snapshotDisabled: .info
      default: .warning
      }
    }
  }

  /// Another place that has a part in the problem.
  package struct Related: Equatable, Sendable {
    package let path: WorkspacePath
    package let range: TextRange
    package let message: String

    package init(path: WorkspacePath, range: TextRange, message: String) {
      self.path = path
      self.range = range
      self.message = message
    }
  }

  package let code: Code
  package var severity: Severity
  package let path: WorkspacePath
  package let range: TextRange
  package var message: String
  package var related: [Related] = []
  /// What is wrong, in words that stay while code moves: no line, path or advice. `check --since` pairs findings by
  /// these, so a finding that names several faults has one for each. One that is on a whole file needs none.
  package private(set) var subjects: [String] = []

  package init(_ code: Code, path: WorkspacePath, range: TextRange = .fileStart, _ message: String) {
    self.code = code
    self.severity = code.defaultSeverity
    self.path = path
    self.range = range
    self.message = message
  }

  package func about(_ subject: String) -> Finding { about(each: [subject]) }

  package func about(each subjects: [String]) -> Finding {
    var finding = self
    finding.subjects = subjects
    return finding
  }
}
