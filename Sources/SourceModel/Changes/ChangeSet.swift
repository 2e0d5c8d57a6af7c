import Basics

/// Changes to users' files that belong together. It is a plan: making one changes nothing.
package struct ChangeSet {
  /// The text files that are edited or created.
  package var texts: [FileChange]

  package init(texts: [FileChange] = []) { self.texts = texts }
}

/// Why a change is not made. The message says the state of the files, and the way out.
package struct ChangeRefusal: Error {
  package let message: String

  package init(_ message: String) { self.message = message }
}
