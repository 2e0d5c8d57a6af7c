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
  /// What else was left, and why.
  package fileprivate(set) var notes: [String] = []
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
    plan.dropRenamesOfUnseenFiles(in: self, usingGit: usingGit)
    var handled = past.entangled.union(renames.flatMap(\.moves).map(\.from))
    guard !handled.isSuperset(of: deadPaths) else { return plan }
    if let unsaved = unsavedFiles.min() {
      plan.notes.append("Nothing is removed while \(unsaved) has unsaved changes. Save it first.")
      return plan
    }
    var restorable = Set<WorkspacePath>()
    do {
      let candidates = deadPaths.subtracting(handled).flatMap(files(ofImage:))
      if usingGit, !force, let folder { restorable = try Git(in: folder.root).committedFiles(among: candidates) }
    } catch {
      plan.notes.append(error.message)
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

  /// The open documents that decide which images are dead, and that differ from the disk. They may yet be discarded.
  private var unsavedFiles: [WorkspacePath] {
    let deciding = indexer.files.open.filter {
      kind(ofFile: $0.key)?.isReadAtOnce == true || $0.key == settingsFile.path
    }
    return deciding.compactMap { path, document in
      let saved = try? indexer.files.source.readSettings(path, limit: Document.sizeLimit)
      return saved.map { String(utf8: plainUTF8($0)).lines } == String(utf8: document.bytes).lines ? nil : path
    }
  }

  private func files(ofImage path: WorkspacePath) -> [WorkspacePath] {
    [path, index.companion(of: path)].compactMap { $0 }
  }
}

extension FixPlan {
  fileprivate mutating func dropRenamesOfUnseenFiles(in workspace: Analysis, usingGit: Bool) {
    guard !renames.isEmpty else { return }
    do {
      let unseen = try UnseenFiles(in: workspace, usingGit: usingGit)
      let obstructions = renames.map { unseen.obstruction(of: $0.moves) }
      for case (let rename, let obstruction?) in zip(renames, obstructions) {
        notes.append("The images of \(rename.title) are not moved: \(obstruction.description).")
      }
      renames = zip(renames, obstructions).filter { $1 == nil }.map(\.0)
    } catch {
      notes.append(error.message)
      renames = []
    }
  }
}
