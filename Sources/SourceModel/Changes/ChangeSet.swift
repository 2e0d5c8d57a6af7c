import Basics

/// Changes to users' files that belong together. It is a plan: making one changes nothing.
package struct ChangeSet {
  /// A file that gets the bytes of another, which may lie anywhere.
  package struct Replacement: Sendable {
    package let path: WorkspacePath
    package let source: AbsolutePath
    /// The source's modification time, which the file gets too.
    package let recordedAt: Int
    /// The fingerprint of the file that the plan was made for. Nil where there was none.
    package let replaced: String?
    /// Where that is kept, if anywhere.
    package var backup: WorkspacePath?

    package init(path: WorkspacePath, source: AbsolutePath, recordedAt: Int, replaced: String?) {
      self.path = path
      self.source = source
      self.recordedAt = recordedAt
      self.replaced = replaced
    }
  }

  package struct Move: Equatable, Sendable {
    package let from: WorkspacePath
    package let to: WorkspacePath

    package init(from: WorkspacePath, to: WorkspacePath) {
      self.from = from
      self.to = to
    }
  }

  /// The text files that are edited or created.
  package var texts: [FileChange]
  package var replacements: [Replacement]
  /// None goes where another comes from.
  package var moves: [Move]
  /// The folders that moves and removals leave empty go too.
  package var removals: [WorkspacePath]

  package init(
    texts: [FileChange] = [], replacements: [Replacement] = [], moves: [Move] = [], removals: [WorkspacePath] = []
  ) {
    self.texts = texts
    self.replacements = replacements
    self.moves = moves
    self.removals = removals
  }

  package var isEmpty: Bool { texts.isEmpty && replacements.isEmpty && moves.isEmpty && removals.isEmpty }
}

/// Why a change is not made. The message says the state of the files, and the way out.
package struct ChangeRefusal: Error {
  package let message: String

  package init(_ message: String) { self.message = message }
}
