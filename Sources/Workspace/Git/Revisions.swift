import Basics
import StoryIndex

/// Indexes a workspace folder as git has stored it, by the same code as its work tree. Any thread may ask.
package struct Revisions: Sendable {
  package let git: Git
  let witnesses: WitnessSearch
  private let idPrefix: String
  private let options: WorkspaceOptions
  private let nestedRoots: Set<WorkspacePath>

  init(
    root: AbsolutePath, idPrefix: String, options: WorkspaceOptions, nestedRoots: Set<WorkspacePath>,
    witnesses: WitnessSearch
  ) {
    git = Git(in: root)
    self.witnesses = witnesses
    self.idPrefix = idPrefix
    self.options = options
    self.nestedRoots = nestedRoots
  }

  /// By that revision's own settings.
  package func analysis(at revision: Revision) throws(GitFailure) -> Analysis {
    try analysis(of: RevisionFiles(revision, git: git))
  }

  func analysis(of files: any StoredSource) throws(GitFailure) -> Analysis {
    let analysis = try storyAnalysis(of: files, reusing: nil, mayFetch: true)
    if analysis.indexer.usesStyles { try walk(files, into: analysis.indexer, readsAssets: true, mayFetch: true) }
    try files.blobs.checkThatAllWereRead()
    return analysis
  }

  /// Without asset catalogs. `earlier` is of another revision, and becomes this one by reading only what differs.
  func storyAnalysis(of files: any StoredSource, reusing earlier: Analysis?, mayFetch: Bool) throws(GitFailure)
    -> Analysis
  {
    let indexer = earlier?.indexer ?? Indexer(files, idPrefix: idPrefix, options: options) { _, _ in }
    indexer.files.source = files
    indexer.readSettings()
    try walk(files, into: indexer, readsAssets: false, mayFetch: mayFetch)
    try files.blobs.checkThatAllWereRead()
    return Analysis(indexer, base: DiskFolder(git.root), isFolder: true, watcherName: "off")
  }

  private func walk(_ files: any StoredSource, into indexer: Indexer, readsAssets: Bool, mayFetch: Bool)
    throws(GitFailure)
  {
    var scope = Scope(
      ScopeRules(indexer.facts.environment.settings, nestedRoots: nestedRoots, readsAssets: readsAssets))
    var found: [FoundFile] = []
    scope.walk(files, willList: { _ in }, didFind: { found += $0 })
    let stale = indexer.replaceFiles(with: found).map(\.path)
    indexer.setScope(scope)
    if mayFetch { try Git.prefetch(stale.compactMap(files.blob)) }
    indexer.extract(stale)
  }
}
