import Basics
import SourceModel
import StoryIndex

/// Picks the findings that are about some files, or new since a revision, or both.
///
/// It holds plain values, so that `outcome` can index the revision on any thread.
package struct NarrowedCheck: Sendable {
  package struct Outcome: Sendable {
    /// Places in the list of findings.
    package fileprivate(set) var kept: [Int] = []
    /// How many were left out as being about other files.
    package fileprivate(set) var elsewhere = 0
    /// How many of the rest the revision had too.
    package fileprivate(set) var older = 0
    package fileprivate(set) var revision: Revision?
  }

  package struct UnknownFile: Error {
    package let path: AbsolutePath
  }

  private let findings: [Finding]
  private let files: NamedFiles?
  private let since: String?
  private let history: Revisions?
  private let aboutFiles: Set<Int>
  /// Those that neither the disk nor a finding vouches for.
  private let absentFiles: [AbsolutePath]
  private let parts: [FindingPart]
  private let images: Set<WorkspacePath>

  /// `history` is nil where git is not to be asked.
  package init(_ findings: [Finding], of workspace: Analysis, files: NamedFiles?, since: String?, history: Revisions?) {
    self.findings = findings
    self.files = files
    self.since = since
    self.history = history
    aboutFiles = files?.findings(among: findings, in: workspace.index) ?? Set(findings.indices)
    absentFiles = files?.absentFiles(unexplainedBy: findings, in: workspace) ?? []
    parts = since == nil ? [] : workspace.parts(of: findings)
    images = workspace.facts.images.paths
  }

  package func outcome() throws -> Outcome {
    guard let since, let history else {
      try refuseFilesThatNeverExisted(since: nil)
      return outcome(earlier: try lastCommitIfOfUse(), new: Set(findings.indices))
    }
    let revision = try history.git.baseline(since)
    try refuseFilesThatNeverExisted(since: revision)
    guard !findings.isEmpty else { return Outcome(revision: revision) }
    let folder = try RewoundFolder(to: revision, git: history.git)
    let earlier = try history.analysis(of: folder)
    // An added settings file is read for the revision too, but its own mistakes are new.
    var old = earlier.findings().filter { !folder.added.contains($0.path) }
    // An image that history proves dead, and that had no owner at the revision either, did not die since.
    let unknown = Set(earlier.index.unownedImages.flatMap(\.unknown))
    old += findings.filter { $0.isOnUnownedImage && unknown.contains($0.path) }
    let pairing = try FindingMatcher(parts, with: earlier.parts(of: old)) { try history.git.renames(since: revision) }
    try folder.blobs.checkThatAllWereRead()
    var result = outcome(earlier: earlier, new: Set(pairing.new.map(\.finding)))
    result.revision = revision
    return result
  }

  private func outcome(earlier: Analysis?, new: Set<Int>) -> Outcome {
    var concerned = aboutFiles
    if let files, let earlier {
      concerned.formUnion(files.consequences(among: findings, since: earlier, images: images))
    }
    var result = Outcome()
    for (number, finding) in findings.enumerated() {
      if finding.code == .configInvalid {
        // It puts every other finding in doubt.
        result.kept.append(number)
      } else if !concerned.contains(number) {
        result.elsewhere += 1
      } else if !new.contains(number) {
        result.older += 1
      } else {
        result.kept.append(number)
      }
    }
    return result
  }

  /// It tells whose images were. Outside a repository, today's index has to do.
  private func lastCommitIfOfUse() throws(GitFailure) -> Analysis? {
    let others = findings.indices.filter { !aboutFiles.contains($0) }.map { findings[$0] }
    guard let history, others.contains(where: { $0.isOnUnownedImage || $0.code == .snapshotMissing }) else {
      return nil
    }
    do {
      return try history.analysis(of: RewoundFolder(to: history.git.lastCommit(), git: history.git))
    } catch {
      guard error.isAbsence else { throw error }
      return nil
    }
  }

  /// A misspelt path would pass any check.
  private func refuseFilesThatNeverExisted(since revision: Revision?) throws {
    for path in absentFiles {
      guard history != nil, try Git.hasEverTracked(path, since: revision) else { throw UnknownFile(path: path) }
    }
  }
}
