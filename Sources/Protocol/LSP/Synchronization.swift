// How the client reports changes to documents, files and folders.

package struct DidOpenNotification: WireNotification {
  package static let method = "textDocument/didOpen"

  package let textDocument: DocumentItem
}

package struct DocumentItem: WireValue {
  package let uri: String
  package let text: String
  package let languageId: String?
}

package struct DidChangeNotification: WireNotification, DocumentParams {
  package static let method = "textDocument/didChange"

  package let textDocument: DocumentIdentifier
  package let contentChanges: [ContentChange]
}

package struct ContentChange: WireValue {
  /// Nil replaces the whole text.
  package let range: LSPRange?
  package let text: String
}

package struct DidCloseNotification: WireNotification, DocumentParams {
  package static let method = "textDocument/didClose"

  package let textDocument: DocumentIdentifier
}

package struct DidSaveNotification: WireNotification, DocumentParams {
  package static let method = "textDocument/didSave"

  package let textDocument: DocumentIdentifier
}

package struct DidChangeWatchedFilesNotification: WireNotification {
  package static let method = "workspace/didChangeWatchedFiles"

  package let changes: [FileEvent]
}

/// Only a hint: the disk says what happened, so the type of the event is not read.
package struct FileEvent: WireValue {
  package let uri: String
}

package struct DidChangeWorkspaceFoldersNotification: WireNotification {
  package struct Event: WireValue {
    package let added: [WorkspaceFolder]
    package let removed: [WorkspaceFolder]
  }

  package static let method = "workspace/didChangeWorkspaceFolders"

  package let event: Event
}

/// Asks the client to watch files, which is all that the server registers.
package struct RegisterCapabilityRequest: Request {
  package typealias Result = NoResult
  package static let method = "client/registerCapability"

  package let registrations: [WatcherRegistration]

  package init(registrations: [WatcherRegistration]) {
    self.registrations = registrations
  }
}

package struct WatcherRegistration: WireValue {
  private struct Options: WireValue {
    let watchers: [FileSystemWatcher]
  }

  private let id: String
  private let method: String
  private let registerOptions: Options

  package init(id: String, watchers: [FileSystemWatcher]) {
    self.id = id
    method = DidChangeWatchedFilesNotification.method
    registerOptions = Options(watchers: watchers)
  }
}

package struct FileSystemWatcher: WireValue {
  private let globPattern: String
  /// Nil is every kind.
  @OmittedIfEmpty private var kind: WatchKind?

  package init(glob: String, kind: WatchKind? = nil) {
    globPattern = glob
    self.kind = kind
  }
}

package struct WatchKind: OptionSet, WireValue {
  package static let create = WatchKind(rawValue: 1)
  package static let change = WatchKind(rawValue: 2)
  package static let delete = WatchKind(rawValue: 4)

  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }
}
