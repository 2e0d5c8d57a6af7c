import Basics

/// What Git tracks and has not put on the disk. Each path is the outermost file or folder that is absent.
package struct Omissions: Equatable {
  /// Where a sparse checkout may leave out code or storyboards.
  package var sources: Set<WorkspacePath> = []
  /// Where a sparse checkout may leave out images.
  package var images: Set<WorkspacePath> = []
  /// The submodules that are not checked out.
  package var submodules: Set<WorkspacePath> = []

  package init() {}

  func mayHoldImages(of claim: Claim) -> Bool {
    if claim.yieldsToOtherFolders, !images.isEmpty { return true }
    return images.contains(where: claim.folder.overlaps) || submodules.contains(where: claim.folder.isInside)
  }
}

extension WorkspacePath {
  /// Whether one of the two lies in the other.
  func overlaps(_ other: WorkspacePath) -> Bool { isInside(other) || other.isInside(self) }
}
