/// Undoes a change to the user's files that a kill cut short.
package struct RecoverRequest: Request {
  package struct Result: WireValue {
    package let wasInterrupted: Bool
    /// Those that are put back, or would be.
    package let files: [String]
    package let isWritten: Bool

    package init(wasInterrupted: Bool, files: [String], isWritten: Bool) {
      self.wasInterrupted = wasInterrupted
      self.files = files
      self.isWritten = isWritten
    }

    private enum Key: String, WireKey {
      case interrupted, files, written
    }

    package init(_ json: JSON) {
      wasInterrupted = json[Key.interrupted].isTrue
      files = json[Key.files].elements.map(\.text)
      isWritten = json[Key.written].isTrue
    }

    package var json: JSON {
      Key.object([.interrupted: wasInterrupted.json, .files: files.json, .written: isWritten.json])
    }
  }

  package static let method = "stories/recover"

  package let write: Bool

  package init(write: Bool) { self.write = write }

  private enum Key: String, WireKey {
    case write
  }

  package init(_ json: JSON) { write = json[Key.write].isTrue }

  package var json: JSON { Key.object([.write: write.json]) }
}

/// Asks what could not be read, whatever the settings silence.
package struct UnreadRequest: Request, WithoutParams {
  package struct Result: WireValue {
    package let unread: [UnreadInfo]

    package init(unread: [UnreadInfo]) { self.unread = unread }

    private enum Key: String, WireKey {
      case unread
    }

    package init(_ json: JSON) throws { unread = try json[Key.unread].decoded() }

    package var json: JSON { Key.object([.unread: unread.json]) }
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

  private enum Key: String, WireKey {
    case path, cause
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    cause = json[Key.cause].text
  }

  package var json: JSON { Key.object([.path: path.json, .cause: cause.json]) }
}
