import Basics
import SourceModel
import StoryProtocol
import StoryWorkspace

// The notifications, and the request that stands in for them.
extension Session {
  private static let watchedExtensions = [
    "swift", "m", "mm", "png", "jpg", "jpeg", "heic", "json", "yaml", "yml", "storyboard", "strings", "xcstrings",
    "xib", "resolved", "lock", "xcscheme", "xctestplan", "pbxproj",
  ]
  /// To some editors, `*` does not match a leading dot.
  private static let watchedHiddenFiles = [".gitignore", ".stories.yaml", ".prefire.yml"]

  func take(_ method: String, _ params: JSON) throws {
    switch method {
    case InitializedNotification.method: start()
    case DidOpenNotification.method: open(try DidOpenNotification(params).textDocument)
    case DidChangeNotification.method: try edit(DidChangeNotification(params))
    case DidCloseNotification.method: workspaces.setDocument(nil, uri: try DidCloseNotification(params).uri)
    case DidSaveNotification.method: workspaces.noteChange(uri: try DidSaveNotification(params).uri)
    case DidChangeWatchedFilesNotification.method:
      editorWatches.use { $0 = true }
      for change in try DidChangeWatchedFilesNotification(params).changes { workspaces.noteChange(uri: change.uri) }
    case DidChangeWorkspaceFoldersNotification.method:
      let event = try DidChangeWorkspaceFoldersNotification(params).event
      workspaces.changeFolders(
        adding: event.added.compactMap { AbsolutePath(uri: $0.uri) },
        removing: event.removed.compactMap { AbsolutePath(uri: $0.uri) })
    default: break
    }
  }

  func sync(_ request: SyncRequest) -> NoResult {
    for folder in workspaces.folders { folder.noteAnythingChanged() }
    publisher.publishAndWait()
    return NoResult()
  }

  private func start() {
    if client.capabilities.registersWatchers { registerWatchers() }
    workspaces.refresh()
  }

  private func registerWatchers() {
    var watchers = [FileSystemWatcher(glob: "**/*.{\(Self.watchedExtensions.joined(separator: ","))}")]
    watchers += Self.watchedHiddenFiles.map { FileSystemWatcher(glob: "**/" + $0) }
    // A folder that is moved or deleted is reported under its own name alone.
    watchers.append(FileSystemWatcher(glob: "**/*", kind: [.create, .delete]))
    let registration = WatcherRegistration(id: "stories-files", watchers: watchers)
    outbox.request(RegisterCapabilityRequest(registrations: [registration])) { [editorWatches] isAccepted in
      if isAccepted { editorWatches.use { $0 = true } }
    }
  }

  private func open(_ item: DocumentItem) {
    let isSwift = item.languageId == "swift" || DocumentKey(uri: item.uri).loosePath.fileExtension == "swift"
    let document = Document(uri: item.uri, bytes: Array(item.text.utf8), isSwift: isSwift, unit: client.unit)
    workspaces.setDocument(document, uri: item.uri)
  }

  /// All the changes were read before one is made, so a bad one leaves the text whole.
  private func edit(_ notification: DidChangeNotification) throws {
    guard let document = workspaces.openDocument(notification.uri) else {
      throw ResponseError.invalidParams("\(notification.uri) is not open; send `textDocument/didOpen` first.")
    }
    for change in notification.contentChanges {
      if let range = change.range {
        document.replace(TextRange(range), with: Array(change.text.utf8))
      } else {
        document.replaceAll(with: Array(change.text.utf8))
      }
    }
    workspaces.setDocument(document, uri: notification.uri)
  }
}
