// How the client tells of changes to documents, files and folders.

package struct DidOpenNotification: WireNotification {
  package static let method = "textDocument/didOpen"

  package let document: DocumentItem

  package init(document: DocumentItem) {
    self.document = document
  }

  private enum Key: String, WireKey {
    case textDocument
  }

  package init(_ json: JSON) throws {
    document = try json[Key.textDocument].decoded()
  }

  package var json: JSON { Key.object([.textDocument: document.json]) }
}

package struct DocumentItem: WireValue {
  package let uri: String
  package let text: String
  package let languageID: String?

  package init(uri: String, text: String, languageID: String? = nil) {
    self.uri = uri
    self.text = text
    self.languageID = languageID
  }

  private enum Key: String, WireKey {
    case uri, text, languageId
  }

  package init(_ json: JSON) throws {
    uri = try json.requiredString(Key.uri)
    text = try json.requiredString(Key.text)
    languageID = json[Key.languageId].string
  }

  package var json: JSON {
    Key.object([.uri: uri.json, .text: text.json, .languageId: languageID.json], omittingNull: [.languageId])
  }
}

package struct DidChangeNotification: WireNotification {
  package static let method = "textDocument/didChange"

  package let uri: String
  package let changes: [ContentChange]

  package init(uri: String, changes: [ContentChange]) {
    self.uri = uri
    self.changes = changes
  }

  private enum Key: String, WireKey {
    case textDocument, contentChanges
  }

  package init(_ json: JSON) throws {
    uri = try DocumentIdentifier(json[Key.textDocument]).uri
    changes = try json.requiredArray(Key.contentChanges).map(ContentChange.init)
  }

  package var json: JSON {
    Key.object([.textDocument: DocumentIdentifier(uri: uri).json, .contentChanges: changes.json])
  }
}

package struct ContentChange: WireValue {
  /// Nil replaces the whole text.
  package let range: LSPRange?
  package let text: String

  package init(range: LSPRange? = nil, text: String) {
    self.range = range
    self.text = text
  }

  private enum Key: String, WireKey {
    case range, text
  }

  package init(_ json: JSON) throws {
    range = try json[Key.range].decoded()
    text = try json.requiredString(Key.text)
  }

  package var json: JSON { Key.object([.range: range.json, .text: text.json], omittingNull: [.range]) }
}

package struct DidCloseNotification: WireNotification, DocumentParams {
  package static let method = "textDocument/didClose"

  package let uri: String

  package init(uri: String) {
    self.uri = uri
  }
}

package struct DidSaveNotification: WireNotification, DocumentParams {
  package static let method = "textDocument/didSave"

  package let uri: String

  package init(uri: String) {
    self.uri = uri
  }
}

package struct DidChangeWatchedFilesNotification: WireNotification {
  package static let method = "workspace/didChangeWatchedFiles"

  package let changes: [FileEvent]

  package init(changes: [FileEvent]) {
    self.changes = changes
  }

  private enum Key: String, WireKey {
    case changes
  }

  package init(_ json: JSON) throws {
    changes = try json.requiredArray(Key.changes).map(FileEvent.init)
  }

  package var json: JSON { Key.object([.changes: changes.json]) }
}

/// Only a hint: the disk says what happened, so the type of the event is not read.
package struct FileEvent: WireValue {
  package let uri: String

  package init(uri: String) {
    self.uri = uri
  }

  private enum Key: String, WireKey {
    case uri
  }

  package init(_ json: JSON) {
    uri = json[Key.uri].text
  }

  package var json: JSON { Key.object([.uri: uri.json]) }
}

package struct DidChangeWorkspaceFoldersNotification: WireNotification {
  package struct Event: WireValue {
    package let added: [WorkspaceFolder]
    package let removed: [WorkspaceFolder]

    package init(added: [WorkspaceFolder], removed: [WorkspaceFolder]) {
      self.added = added
      self.removed = removed
    }

    private enum Key: String, WireKey {
      case added, removed
    }

    package init(_ json: JSON) throws {
      added = try json[Key.added].decoded()
      removed = try json[Key.removed].decoded()
    }

    package var json: JSON { Key.object([.added: added.json, .removed: removed.json]) }
  }

  package static let method = "workspace/didChangeWorkspaceFolders"

  package let event: Event

  package init(event: Event) {
    self.event = event
  }

  private enum Key: String, WireKey {
    case event
  }

  package init(_ json: JSON) throws {
    event = try json[Key.event].decoded()
  }

  package var json: JSON { Key.object([.event: event.json]) }
}

/// Asks the client to watch files, which is all that the server registers.
package struct RegisterCapabilityRequest: Request {
  package typealias Result = NoResult
  package static let method = "client/registerCapability"

  package let registrations: [WatcherRegistration]

  package init(registrations: [WatcherRegistration]) {
    self.registrations = registrations
  }

  private enum Key: String, WireKey {
    case registrations
  }

  package init(_ json: JSON) throws {
    registrations = try json[Key.registrations].decoded()
  }

  package var json: JSON { Key.object([.registrations: registrations.json]) }
}

package struct WatcherRegistration: WireValue {
  package let id: String
  package let watchers: [FileSystemWatcher]

  package init(id: String, watchers: [FileSystemWatcher]) {
    self.id = id
    self.watchers = watchers
  }

  private enum Key: String, WireKey {
    case id, method, registerOptions, watchers
  }

  package init(_ json: JSON) throws {
    id = json[Key.id].text
    watchers = try json[Key.registerOptions][Key.watchers].decoded()
  }

  package var json: JSON {
    Key.object([
      .id: id.json,
      .method: DidChangeWatchedFilesNotification.method.json,
      .registerOptions: Key.object([.watchers: watchers.json]),
    ])
  }
}

package struct FileSystemWatcher: WireValue {
  package let glob: String
  /// Nil is every kind.
  package let kind: WatchKind?

  package init(glob: String, kind: WatchKind? = nil) {
    self.glob = glob
    self.kind = kind
  }

  private enum Key: String, WireKey {
    case globPattern, kind
  }

  package init(_ json: JSON) throws {
    glob = json[Key.globPattern].text
    kind = try json[Key.kind].decoded()
  }

  package var json: JSON { Key.object([.globPattern: glob.json, .kind: kind.json], omittingNull: [.kind]) }
}

package struct WatchKind: OptionSet, WireValue {
  package static let create = WatchKind(rawValue: 1)
  package static let change = WatchKind(rawValue: 2)
  package static let delete = WatchKind(rawValue: 4)

  package let rawValue: Int

  package init(rawValue: Int) { self.rawValue = rawValue }
}
