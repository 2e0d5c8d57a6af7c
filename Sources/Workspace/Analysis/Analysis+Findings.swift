import Basics
import Platform
import SourceModel
import StoryIndex
import Threads

extension Analysis {
  /// All that is wrong, as the settings want it reported.
  package func findings(by verdicts: Verdicts = Verdicts()) -> [Finding] {
    findings(with: verdicts.applied(to: StoryChecker(index).findings(evidence: self), in: index))
  }

  /// Excludes the cached findings on dead images.
  package func uncachedFindings(by verdicts: Verdicts) -> [Finding] {
    findings(with: verdicts.applied(to: StoryChecker(index).uncachedFindings(evidence: self), in: index))
  }

  private func findings(with ofStories: [Finding]) -> [Finding] {
    var found = settingsWarnings + interruptedChange + ofStories
    found += database.corruptImages.all.flatMap(\.value)
    found += database.storyboards.findings(isMentioned: indexer.mentionsStoryboards, outside: self)
    if indexer.usesStyles { found += database.styles.findings }
    // Lock files are read on demand, and only a reading shows that one fails.
    _ = styleRules
    found += unreadFiles(of: [.swift, .prefire, .pins, .image, .storyboard, .xib])
    // Settings that could not be read have no say in how that is reported.
    return settingsErrors + Finding.reported(found, in: facts)
  }

  package var settingsFindings: [Finding] { settingsErrors + Finding.reported(settingsWarnings, in: facts) }

  package var settingsErrors: [Finding] { settingsFile.problems.filter { $0.code == .configInvalid } }

  /// Why a listing of files of this kind may be incomplete.
  package func skippedFiles(of kind: FileKind) -> [Finding] {
    Finding.reported(unreadFiles(of: kind == .swift ? [.swift, .prefire] : [kind]), in: facts)
  }

  private var settingsWarnings: [Finding] {
    let absent = settingsFile.storiesFiles.filter { !exists($0.path) }
    return settingsFile.problems.filter { $0.code != .configInvalid } + absent.map(finding)
  }

  /// The index also knows a file by the other Unicode form of its name, which Linux does not.
  private func exists(_ path: WorkspacePath) -> Bool {
    indexer.files.contains(path) || indexer.scope.excluded.contains(path) || indexer.files.source.stamp(of: path) != nil
  }

  private func finding(onAbsent file: SettingsFile.NamedFile) -> Finding {
    var advice = "correct the path or remove the component"
    if let similar = source(namedLike: file.path.fileName) { advice = "did you mean `\(similar)`?" }
    let message = "`\(file.path)` does not exist; \(advice)"
    return Finding(.configPathMissing, path: settingsFile.path ?? .root, range: file.range, message).about(
      file.path.text)
  }

  private func source(namedLike name: String) -> WorkspacePath? {
    let paths = facts.sources.keys
    guard let nearest = nearestSpelling(to: name, among: paths.map(\.fileName)) else { return nil }
    return paths.filter { $0.fileName == nearest }.min()
  }

  private func unreadFiles(of kinds: [FileKind]) -> [Finding] {
    let advice = "Fix it, or add it to `sources.exclude`."
    var findings: [Finding] = []
    for failure in indexer.files.failures() where !failure.error.isAbsence && kinds.contains(failure.kind) {
      findings.append(Finding(.fileSkipped, path: failure.path, "This file was not read: \(failure.error). \(advice)"))
    }
    for (path, entry) in indexer.scope.skipped where entry.kind.map(kinds.contains) ?? true {
      let noun = entry.kind == nil ? "folder" : "file"
      findings.append(Finding(.fileSkipped, path: path, "This \(noun) was not read: \(entry.reason). \(advice)"))
    }
    for (path, configuration) in facts.environment.prefireConfigurations where kinds.contains(.prefire) {
      guard let problem = configuration.problem else { continue }
      findings.append(Finding(.fileSkipped, path: path, "This file was not read: \(problem). \(advice)"))
    }
    findings += unreadFilesOfGit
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

  private var unreadFilesOfGit: [Finding] {
    var findings: [Finding] = []
    for (folder, reason) in indexer.scope.checkouts.indexFailures {
      let problem = "Tracked files that an ignore rule matches may be left out: \(reason)"
      findings.append(
        Finding(.fileSkipped, path: folder.isRoot ? "." : folder, "\(problem). See what `git status` says."))
    }
    let advice = "Until that is fixed, the files that it ignores count as the project's."
    for (path, error) in indexer.scope.unreadRules {
      findings.append(Finding(.fileSkipped, path: path, "This file was not read: \(error). \(advice)"))
    }
    for (path, error) in indexer.scope.checkouts.unreadRules {
      findings.append(Finding(.fileSkipped, path: ".", "\(path) was not read: \(error). \(advice)"))
    }
    return findings
  }
}

extension Analysis: StoryEvidence {
  package func skippedTests() -> SkippedTests { SkippedTests(merging: database.skippedTests.all.map(\.value)) }

  package func fileNames(in folder: WorkspacePath) -> [String] {
    indexer.files.source.readableEntries(of: folder).filter { $0.type != .folder }.map(\.name)
  }
}
