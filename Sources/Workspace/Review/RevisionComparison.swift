import Basics
import Platform

/// The snapshots of one workspace folder that differ between two states. It touches nothing that the server's loop does.
package final class RevisionComparison {
  package let range: RevisionRange
  /// What was left out.
  package private(set) var notes: [String] = []

  private let workspace: Revisions
  private let store: ImageStore
  private var indexedBase: Analysis?
  private var indexedHead: Analysis?

  /// The operands are those of `git diff`.
  package init(of workspace: Revisions, base: String?, head: String?) throws(GitFailure) {
    self.workspace = workspace
    store = ImageStore(root: workspace.git.root)
    range = try workspace.git.range(base: base, head: head)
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

  /// `savedSnapshots` are those of the work tree, if that is compared.
  package func changes(savedSnapshots: Set<WorkspacePath>, noise: Int, job: Job) throws -> [ImageChange] {
    let changed = try workspace.git.changedPaths(in: range)
    notes = changed.filter(\.isSubmodule).map { "The submodule \($0.path) is not compared; run this inside it." }
    let images = changed.filter { isImageName($0.path.fileName) }
    let pairs = images.map { ImagePair(path: $0.path, before: $0.before, after: $0.after) }
    var present = pairs.filter { $0.after != nil }
    var removed = pairs.filter { $0.after == nil && $0.before != nil }
    if !present.isEmpty {
      let snapshots = try head()?.snapshotPaths ?? savedSnapshots
      present.removeAll { !snapshots.contains($0.path) }
    }
    try job.stopIfCancelled()
    if !removed.isEmpty {
      let snapshots = try base().snapshotPaths
      removed.removeAll { !snapshots.contains($0.path) }
    }
    let joined = Renames(store: store, job: job).joining(removed, to: present)
    return try ImageComparer(store: store, noise: noise).changes(of: joined, job: job).filter { !$0.hasSameBytes }
  }
}
