/// Images that changed in the same way.
package struct GroupInfo: WireValue {
  /// Counted from 1, in the order of the list.
  package var id: Int
  package var summary: String
  /// The first stands for them all.
  package var paths: [String] = []
  package let isUnexplained: Bool
  /// Of the first.
  package let committed: CommittedVersions
  /// In a history, its commit.
  @OmittedIfEmpty package var heading: String?

  package init(id: Int, summary: String, isUnexplained: Bool, committed: CommittedVersions) {
    self.id = id
    self.summary = summary
    self.isUnexplained = isUnexplained
    self.committed = committed
  }
}

/// Each is nil where the repository does not have that version.
package struct CommittedVersions: WireValue {
  package let before: CommittedFile?
  package let after: CommittedFile?

  package init(before: CommittedFile?, after: CommittedFile?) {
    self.before = before
    self.after = after
  }
}

package struct CommittedFile: WireValue {
  package let commit: String
  /// From the top of the repository, which may lie above the workspace.
  package let path: String

  package init(commit: String, path: String) {
    self.commit = commit
    self.path = path
  }
}

/// An edit that a changed image's story reaches.
package struct CauseInfo: WireValue, Hashable {
  package let name: String
  package let path: String
  /// The first edited line, counted from 1. Nil for what is no declaration, or was removed.
  package let line: Int?

  package init(name: String, path: String, line: Int?) {
    self.name = name
    self.path = path
    self.line = line
  }
}

/// The code of a cause in its two versions. One that does not exist is empty.
package struct EditInfo: WireValue {
  @Flattened package var cause: CauseInfo
  package let pieces: [CodePiece]
  package let oldPieces: [CodePiece]

  package init(cause: CauseInfo, pieces: [CodePiece], oldPieces: [CodePiece]) {
    self.cause = cause
    self.pieces = pieces
    self.oldPieces = oldPieces
  }
}
