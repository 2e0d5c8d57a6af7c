import Basics
import Platform
import SourceModel
import StoryIndex

extension Analysis {
  /// All that is wrong, as the settings want it reported.
  package func findings() -> [Finding] {
    var found = settingsWarnings + interruptedChange
    found += StoryChecker(index, facts).findings(evidence: self)
    found += indexer.caches.storyboards.findings(in: self)
    found += indexer.caches.styles.findings(in: self)
    found += unreadFiles(of: [.swift, .storyboard, .xib])
    // Settings that could not be read have no say in how that is reported.
    return settingsErrors + Finding.reported(found, in: facts)
  }

  package var settingsFindings: [Finding] { settingsErrors + Finding.reported(settingsWarnings, in: facts) }

  package var settingsErrors: [Finding] { settingsFile.problems.filter { $0.code == .configInvalid } }

  /// Why a listing of files of this kind may be incomplete.
  package func skippedFiles(of kind: FileKind) -> [Finding] { Finding.reported(unreadFiles(of: [kind]), in: facts) }

  private var settingsWarnings: [Finding] {
    let absent = settingsFile.storiesFiles.filter { indexer.files.source.stamp(of: $0.path) == nil }
    return settingsFile.problems.filter { $0.code != .configInvalid } + absent.map(finding)
  }

  private func finding(onAbsent file: SettingsFile.NamedFile) -> Finding {
    var advice = "correct the path or remove the component"
    if let similar = source(namedLike: file.path.fileName) { advice = "did you mean `\(similar)`?" }
    let message = "`\(file.path)` does not exist; \(advice)"
    return Finding(.configPathMissing, path: settingsFile.path ?? .root, range: file.range, message)
  }

  private func source(namedLike name: String) -> WorkspacePath? {
    let paths = facts.sources.keys
    guard let nearest = nearestSpelling(to: name, among: paths.map(\.fileName)) else { return nil }
    return paths.filter { $0.fileName == nearest }.min()
  }

  private func unreadFiles(of kinds: [FileKind]) -> [Finding] {
    let advice = "Mend that, or add it to `sources.exclude`."
    var findings: [Finding] = []
    for (path, record) in indexer.files.records {
      guard case .failed(let error, _) = record.state, !error.isAbsence, kinds.contains(record.kind) else { continue }
      findings.append(Finding(.fileSkipped, path: path, "This file was not read: \(error). \(advice)"))
    }
    for (path, error) in indexer.scope.unlistable {
      let problem = "This folder was not read: \(error)."
      if path.isRoot {
        findings.append(Finding(.fileSkipped, path: ".", "\(problem) Restore it, or open another folder."))
      } else {
        findings.append(Finding(.fileSkipped, path: path, "\(problem) \(advice)"))
      }
    }
    return findings
  }
}

extension Analysis: StoryEvidence {
  package func header(ofImage path: WorkspacePath) -> ImageHeader {
    indexer.caches.imageHeaders.header(of: path, in: indexer.files)
  }

  package func skippedTests() -> SkippedTests { indexer.caches.skippedTests.all(in: indexer.files) }

  package func fileNames(in folder: WorkspacePath) -> [String] {
    indexer.files.source.readableEntries(of: folder).map(\.name)
  }
}
