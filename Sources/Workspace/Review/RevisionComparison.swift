import Basics
import Platform
import StoryIndex
import Uses

/// The snapshots of one workspace folder that differ between two states. It touches nothing that the server's loop does.
package final class RevisionComparison {
  package let range: RevisionRange
  /// The folders whose snapshots may have changed unseen, each with the reason.
  package private(set) var uncompared: [WorkspacePath: String] = [:]
  /// Neither state seems to have a snapshot, as under a wrong root.
  package private(set) var foundNoSnapshots = false

  private let workspace: Revisions
  private let store: ImageStore
  private let changed: TreeChanges
  private var indexedBase: Analysis?
  private var indexedHead: Analysis?

  /// The operands are those of `git diff`.
  package init(of workspace: Revisions, base: String?, head: String?) throws(GitFailure) {
    self.workspace = workspace
    store = ImageStore(root: workspace.git.root)
    range = try workspace.git.range(base: base, head: head)
    changed = try workspace.git.changes(in: range)
  }

  /// `open` are the sources that an editor may have changed without saving.
  package func edits(open: [WorkspacePath]) throws(GitFailure) -> [FileEdit] {
    try ChangedFiles.edits(in: changed, of: workspace.git, open: open)
  }

  /// The path of the workspace's folder in its repository.
  package func folderInRepository() throws(GitFailure) -> WorkspacePath {
    WorkspacePath(try workspace.git.prefix()).normalizedPath
  }

  /// A revision is indexed only when something is asked of it.
  package func base() throws(GitFailure) -> Analysis {
    if let indexedBase { return indexedBase }
    let analysis = try workspace.analysis(at: range.base)
    indexedBase = analysis
    return analysis
  }

  /// Nil for the work tree.
  package func head() throws(GitFailure) -> Analysis? {
    guard let revision = range.head else { return nil }
    if let indexedHead { return indexedHead }
    let analysis = try workspace.analysis(at: revision)
    indexedHead = analysis
    return analysis
  }

  /// `saved` is what the work tree has, if that is compared. `meanwhile` runs while the other cores decode.
  package func changes(
    saved: ComparedImages?, noise: Int, task: BackgroundTask, meanwhile: ([ImagePair]) throws -> Void
  ) throws -> [ImageChange] {
    for submodule in changed.unreadSubmodules where try (head() ?? base()).admits(folder: submodule.path) {
      // Dropping a library is no change to the snapshots.
      if submodule.isRemoved, !Obstruction(kind: .submodule, path: submodule.path).mayHoldSnapshots { continue }
      uncompared[submodule.path] =
        "The submodule \(submodule.path) has changed, and is not compared. \(submodule.reason)"
    }
    for link in saved?.linkedFolders ?? [] {
      uncompared[link] = "\(link) is a symbolic link, so its snapshots are not compared. Run this where it leads."
    }
    for link in changed.redirectedLinks where SnapshotRoot.contains(link) && saved?.linkedFolders.contains(link) != true
    {
      uncompared[link] = "\(link) is a symbolic link that leads elsewhere now. Compare the two targets by hand."
    }
    let images = changed.files.filter { isImageName($0.path.fileName) }
    let present = try presentSnapshots(among: images.filter { $0.after != nil }, saved: saved)
    try task.stopIfCancelled()
    let removed = try removedSnapshots(among: images.filter { $0.after == nil && $0.before != nil })
    let pairs = present + removed
    let knownSnapshots = saved ?? indexedHead.map(ComparedImages.init)
    foundNoSnapshots = pairs.isEmpty && knownSnapshots?.paths.isEmpty == true
    try Git.prefetch(pairs.flatMap { [$0.before, $0.after] }.compactMap { $0?.blob })
    let joined = Renames(store: store, task: task).joining(removed, to: present)
    let changes = try ImageComparer(store: store, noise: noise).changes(of: joined, task: task) {
      try meanwhile(joined)
    }
    return changes.filter { !$0.hasSameBytes }
  }

  private func presentSnapshots(among images: [ChangedPath], saved: ComparedImages?) throws(GitFailure) -> [ImagePair] {
    guard !images.isEmpty else { return [] }
    var snapshots = (try head().map(ComparedImages.init) ?? saved)?.paths ?? []
    if images.contains(where: \.isLeftOut) {
      let lastCommit = try workspace.analysis(at: workspace.git.lastCommit())
      snapshots.formUnion(ComparedImages(lastCommit).paths)
    }
    // A change cannot hide itself by also excluding its folder.
    if images.contains(where: { $0.before != nil && !snapshots.contains($0.path) && SnapshotRoot.contains($0.path) }) {
      snapshots.formUnion(ComparedImages(try base()).paths)
    }
    return images.filter { snapshots.contains($0.path) }.map(ImagePair.init)
  }

  private func removedSnapshots(among images: [ChangedPath]) throws(GitFailure) -> [ImagePair] {
    guard !images.isEmpty else { return [] }
    let snapshots = ComparedImages(try base()).paths
    return images.filter { snapshots.contains($0.path) }.map(ImagePair.init)
  }
}

extension ImagePair {
  init(_ change: ChangedPath) {
    self.init(path: change.path, before: change.before.map(StoredFile.blob), after: change.after)
  }
}
