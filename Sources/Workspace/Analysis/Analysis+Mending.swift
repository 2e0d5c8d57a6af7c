import Basics
import SourceModel
import StoryIndex

/// What `fix` would do in one workspace.
package struct FixPlan {
  package struct DeadImage {
    package let path: WorkspacePath
    /// The finding that proves it dead.
    package let code: Finding.Code
  }

  package fileprivate(set) var renames: [PastRename] = []
  package fileprivate(set) var removed: [DeadImage] = []
  /// Git could not bring these back.
  package fileprivate(set) var kept: [DeadImage] = []
  /// These belong to a story that still exists, and cannot follow it.
  package fileprivate(set) var entangled: [WorkspacePath] = []
  /// Why git could not be asked.
  package fileprivate(set) var gitFailure: String?
}

extension Analysis {
  /// Only what `check` reports is touched, so silences and the settings count. Without git, nothing is removed unless
  /// `force` is set.
  package func fixPlan(usingGit: Bool, force: Bool) -> FixPlan {
    var plan = FixPlan()
    guard index.hasDeadImages else { return plan }
    let reported = Finding.reported(StoryChecker(index).verdicts, in: facts)
    let dead = reported.filter { $0.code == .snapshotOrphan || $0.code == .snapshotStale }
    let deadPaths = Set(dead.map(\.path))
    let past = pastRenames(usingGit: usingGit)
    let renames = past.all
    plan.entangled = past.entangled.intersection(deadPaths).sorted()
    plan.renames = renames.filter { deadPaths.isSuperset(of: $0.moves.map(\.from)) }
    var handled = past.entangled.union(renames.flatMap(\.moves).map(\.from))
    guard !handled.isSuperset(of: deadPaths) else { return plan }
    var restorable = Set<WorkspacePath>()
    do {
      if usingGit, !force, let folder { restorable = try Git(in: folder.root).restorableFiles() }
    } catch {
      plan.gitFailure = error.message
    }
    for finding in dead where handled.insert(finding.path).inserted {
      let image = FixPlan.DeadImage(path: finding.path, code: finding.code)
      let isRestorable = files(ofImage: image.path).allSatisfy(restorable.contains)
      if force || isRestorable { plan.removed.append(image) } else { plan.kept.append(image) }
    }
    return plan
  }

  /// With the files that belong to those images.
  package func changes(moving renames: [PastRename], removing images: [FixPlan.DeadImage]) -> ChangeSet {
    let moves = renames.flatMap(\.moves)
    return ChangeSet(
      moves: moves + index.companions(of: moves, evidence: self), removals: images.map(\.path).flatMap(files(ofImage:)))
  }

  package func rename(_ story: Story, to name: String) throws(ChangeRefusal) -> StoryRename {
    guard let document = document(at: story.path) else {
      throw ChangeRefusal("\(story.path) cannot be read; mend that.")
    }
    return try StoryRename(
      story, to: name, in: index, document: document, files: files, extractor: indexer.extractor, evidence: self)
  }

  /// Outside a repository, the images alone must tell.
  func pastRenames(usingGit: Bool) -> PastRenames {
    guard usingGit, index.hasDeadImages, let folder, let changed = try? Git(in: folder.root).changedSources() else {
      return PastRenames(in: index)
    }
    let present = changed.paths.filter { facts.sources[$0] != nil }
    let now = files.read(present) { _, document in document.bytes }
    // A file that is still there and not indexed is no concern of ours.
    let then = changed.committed.filter { facts.sources[$0.key] != nil || folder.stamp(of: $0.key) == nil }
    return PastRenames(in: index, earlier: EarlierSources(then: then, now: now, extractor: indexer.extractor))
  }

  private func files(ofImage path: WorkspacePath) -> [WorkspacePath] {
    [path, index.companion(of: path)].compactMap { $0 }
  }
}
