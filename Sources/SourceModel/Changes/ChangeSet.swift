import Basics

/// Changes to users' files that belong together. It is a plan: making one changes nothing.
package struct ChangeSet {
  /// A file that gets the bytes of another, which may lie anywhere.
  package struct Replacement {
    package let path: WorkspacePath
    package let source: AbsolutePath

    package init(path: WorkspacePath, source: AbsolutePath) {
      self.path = path
      self.source = source
    }
  }

  /// The text files that are edited or created.
  package var texts: [FileChange]
  package var replacements: [Replacement]

  package init(texts: [FileChange] = [], replacements: [Replacement] = []) {
    self.texts = texts
    self.replacements = replacements
  }
}

/// Why a change is not made. The message says the state of the files, and the way out.
package struct ChangeRefusal: Error {
  package let message: String

  package init(_ message: String) { self.message = message }
}
