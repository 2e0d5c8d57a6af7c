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
    paths = holdsOnlySnapshots ? workspace.imagePaths : workspace.snapshotPaths
    let source = workspace.indexer.files.source
    linkedFolders = workspace.indexer.scope.passedOver.filter { path in
      SnapshotRoot.contains(path) && source.stamp(of: path)?.type == .link && source.insideTarget(ofLink: path) == nil
    }
  }
}
