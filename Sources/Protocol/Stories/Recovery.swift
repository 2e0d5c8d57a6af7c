/// Undoes an interrupted change to the user's files.
package struct RecoverRequest: Request {
  package struct Result: WireValue {
    package let isInterrupted: Bool
    /// Those that are put back, or would be.
    package let files: [String]
    package let isWritten: Bool

    package init(isInterrupted: Bool, files: [String], isWritten: Bool) {
      self.isInterrupted = isInterrupted
      self.files = files
      self.isWritten = isWritten
    }
  }

  package static let method = "stories/recover"

  package let write: Bool

  package init(write: Bool) { self.write = write }
}

/// Asks what could not be read, whatever the settings silence.
package struct UnreadRequest: Request {
  package struct Result: WireValue {
    package let unread: [UnreadInfo]

    package init(unread: [UnreadInfo]) { self.unread = unread }
  }

  package static let method = "stories/unread"

  package init() {}
}

/// A source, or a folder of them, that could not be read.
package struct UnreadInfo: WireValue {
  package let path: String
  package let cause: String

  package init(path: String, cause: String) {
    self.path = path
    self.cause = cause
  }
}
