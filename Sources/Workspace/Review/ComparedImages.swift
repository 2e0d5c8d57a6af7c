import Basics
import StoryIndex

/// The images of one state of a workspace that a comparison is about.
package struct ComparedImages: Sendable {
  let paths: Set<WorkspacePath>
  /// Symbolic links that lead to snapshots outside the workspace, where its repository cannot see them.
  let linkedFolders: [WorkspacePath]

  package init(_ workspace: Analysis) {
    // A submodule of images has neither the tests nor the folder above, which would tell that they are snapshots.
    let rootName = workspace.folder?.root.fileName ?? ""
    let holdsOnlySnapshots = workspace.facts.sourcePaths.isEmpty || SnapshotRoot.isLibraryName(rootName)
    let source = workspace.indexer.files.source
    let links = workspace.indexer.scope.passedOver.filter {
      SnapshotRoot.contains($0) && source.stamp(of: $0)?.type == .link
    }
    linkedFolders = links.filter { source.insideTarget(ofLink: $0) == nil }
    let targets = Set(links.compactMap(source.insideTarget))
    let linked =
      targets.isEmpty
      ? [] : workspace.facts.images.paths.filter { ([$0] + $0.ancestors).contains(where: targets.contains) }
    paths = holdsOnlySnapshots ? workspace.facts.images.paths : workspace.snapshotPaths.union(linked)
  }
}
