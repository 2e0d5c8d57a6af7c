import Basics
import Platform
import StoryIndex

/// The search for evidence on some images. It holds plain values, so that it can run on any thread.
package struct Inquiry: Sendable {
  private let images: [WorkspacePath: WitnessSearch.Reach]
  private let sources: WorkTreeSources
  /// Nil where git is not to be asked.
  private let revisions: Revisions?

  fileprivate init(
    _ images: [WorkspacePath: WitnessSearch.Reach], in workspace: Analysis, root: AbsolutePath
  ) {
    self.images = images
    sources = WorkTreeSources(workspace, root: root)
    revisions = workspace.folder?.isTrusted == true ? workspace.revisions : nil
  }

  package func evidence(task: BackgroundTask? = nil) -> ImageEvidence {
    var evidence = sources.evidence(on: Array(images.keys))
    do {
      try addHistories(to: &evidence, task: task)
    } catch let failure as GitFailure {
      if !failure.isAbsence { evidence.failure = failure.message }
    } catch {
      evidence.failure = "The search was cancelled."
    }
    return evidence
  }

  private func addHistories(to evidence: inout ImageEvidence, task: BackgroundTask?) throws {
    let open = images.filter { !evidence.ofUnreadClasses.contains($0.key) }
    guard let revisions, !open.isEmpty, let head = try revisions.git.head() else { return }
    let git = revisions.git
    let uncommitted = try git.changes(in: RevisionRange(base: head, head: nil)).files
    let committedPaths = try committedPaths(of: open, among: uncommitted, git: git, task: task)
    let reaches = Dictionary(committedPaths.map { ($1, open[$0] ?? .lastWrite) }) { first, _ in first }
    let witnesses = try revisions.witnesses.witnesses(of: reaches, at: head, in: revisions, task: task)
    guard !witnesses.isEmpty else { return }
    let search = try FateSearch(git: git, sources: sources, uncommitted: uncommitted, head: head)
    let fates = try search.fates(of: Set(witnesses.values.flatMap(\.owners).map(\.unit)), task: task)
    evidence.histories = committedPaths.compactMapValues { path in
      witnesses[path].map { ImageHistory($0, of: path, fates: fates) }
    }
    evidence.dependsOnEdits = search.reachedWorkTree
  }

  /// Where the last commit has each image: at its own path, or at the one that it has been moved from since.
  private func committedPaths(
    of images: WitnessFinder.Reaches, among uncommitted: [ChangedPath], git: Git, task: BackgroundTask?
  )
    throws -> [WorkspacePath: WorkspacePath]
  {
    var paths = Dictionary(uniqueKeysWithValues: images.keys.map { ($0, $0) })
    let changed = uncommitted.filter { images[$0.path] != nil }
    // Whatever has just written one may write it again. Git also lists a file that was only touched.
    let suspects = changed.filter { $0.before != nil && images[$0.path] == .lastWrite }.map(\.path)
    let untouched = suspects.isEmpty ? [] : try git.committedFiles(among: suspects)
    for path in suspects where !untouched.contains(path) { paths[path] = nil }
    let added = changed.filter { $0.before == nil }.map(ImagePair.init)
    guard !added.isEmpty else { return paths }
    let removed = uncommitted.filter { $0.after == nil && isImageName($0.path.fileName) }.map(ImagePair.init)
    let pairs = Renames(store: ImageStore(root: git.root), task: try task ?? BackgroundTask()).joining(
      removed, to: added)
    for pair in pairs where pair.after != nil { paths[pair.path] = pair.oldPath }
    return paths
  }
}

extension Analysis {
  /// Nil if every image has an owner, so that no history is read then.
  package var inquiry: Inquiry? {
    var images: [WorkspacePath: WitnessSearch.Reach] = [:]
    for unowned in index.unownedImages {
      for image in unowned.accused { images[image] = .anyWrite }
      for image in unowned.unknown { images[image] = .lastWrite }
    }
    guard let folder, !images.isEmpty else { return nil }
    return Inquiry(images, in: self, root: folder.root)
  }

  package func evidence() -> ImageEvidence { inquiry?.evidence() ?? ImageEvidence() }

  /// Whose pictures these images hold, whoever owns their names today.
  func histories(ofOwned images: Set<WorkspacePath>) -> [WorkspacePath: ImageHistory] {
    guard let folder else { return [:] }
    let reaches = Dictionary(uniqueKeysWithValues: images.map { ($0, WitnessSearch.Reach.lastWrite) })
    return Inquiry(reaches, in: self, root: folder.root).evidence().histories
  }
}
