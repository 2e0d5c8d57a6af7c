import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol

/// The state between `initialize` and `shutdown`: workspace folders and open documents.
final class Session {
  let client: ClientProfile
  let outbox: Outbox
  private(set) var folders: [Workspace] = []
  /// Holds the open Swift documents that no folder takes.
  let loose: Workspace
  var news = News()
  private(set) var editCount = 0
  lazy var imageCache = ImageCache(outside: folders.map(\.root))
  /// By decoded path, or by URI where there is none. Clients escape the same path in different ways.
  private var documents: [String: Document] = [:]

  init(_ params: JSON, defaults: ServerDefaults, outbox: Outbox) {
    (client, self.outbox) = (ClientProfile(params, settingsPath: defaults.settingsPath), outbox)
    let listed = params["workspaceFolders"].elements.map { $0["uri"].text }
    let single = params["rootUri"].string ?? (params["rootPath"].string ?? defaults.root).map(URI.file)
    let roots = listed.isEmpty ? [single ?? ""] : listed
    var options = client.workspaceOptions
    if roots.contains(where: { URI.path(of: $0) != nil }) { options.settingsPath = nil }
    loose = Workspace(root: "", options: options)
    changeFolders(adding: roots, removing: [])
  }

  var workspaces: [Workspace] { folders + [loose] }

  /// The workspaces whose stories are the project's. A file opened from elsewhere is not, unless it is all there is.
  var listed: [Workspace] { folders.isEmpty ? [loose] : folders }

  /// Makes the answers true of everything noted so far.
  func refresh() {
    drainWatchers()
    for folder in folders { folder.refresh() }
    for (key, document) in documents where document.isSwift {
      let isLoose = owner(ofKey: key) == nil
      if isLoose != (loose.files.open[key] != nil) { loose.setDocument(isLoose ? document : nil, at: key) }
    }
    loose.refresh()
  }

  func drainWatchers() { for folder in folders { folder.drainWatcher() } }

  /// Where a file is indexed.
  func find(_ uri: String) -> (workspace: Workspace, path: String)? {
    let key = Self.key(of: uri)
    return owner(ofKey: key) ?? (loose.files.open[key] == nil ? nil : (loose, key))
  }

  func openDocument(_ uri: String) -> Document? { documents[Self.key(of: uri)] }

  func changeFolders(adding added: [String], removing removed: [String]) {
    let root = { (uri: String) in URI.path(of: uri)?.normalizedPath }
    let real = { (root: String) in FileSystem.realPath(root) ?? root }
    news.removedRevisions += folders.filter { removed.map(root).contains($0.root) }.reduce(0) { $0 + $1.revision + 1 }
    folders.removeAll { removed.map(root).contains($0.root) }
    for root in added.compactMap(root) where !folders.contains(where: { real($0.root) == real(root) }) {
      let prefixes = ["", root.fileName + ":", root + ":"]
      let prefix = prefixes.first { prefix in !folders.contains { $0.facts.idPrefix == prefix } } ?? ""
      let folder = Workspace(root: root, idPrefix: prefix, options: client.workspaceOptions)
      if client.showsProgress { folder.onProgress = ScanProgress(outbox).report }
      for (key, document) in documents { folder.path(ofAbsolute: key).map { folder.setDocument(document, at: $0) } }
      folders.append(folder)
    }
    for folder in folders {
      folder.nestedRoots = Set(folders.compactMap { real($0.root).relative(to: real(folder.root))?.nonEmpty })
    }
  }

  func open(_ item: JSON) throws {
    let (uri, text) = (try item.requiredString("uri"), try item.requiredString("text"))
    let key = Self.key(of: uri)
    let isSwift = item["languageId"] == "swift" || key.hasSuffix(".swift")
    set(Document(uri: uri, bytes: Array(text.utf8), isSwift: isSwift, unit: client.unit), at: key)
  }

  /// All the changes are checked before one is made, so a bad one leaves the text whole.
  func change(_ uri: String, _ changes: [JSON]) throws {
    guard let document = openDocument(uri) else {
      throw ResponseError.invalidParams("\(uri) is not open; send `textDocument/didOpen` first.")
    }
    let edits = try changes.map {
      (range: $0["range"].isNull ? nil : TextRange(try LSPRange($0["range"])), text: try $0.requiredString("text"))
    }
    for edit in edits { document.replace(edit.range, with: Array(edit.text.utf8)) }
    set(document, at: Self.key(of: uri))
  }

  func close(_ uri: String) { set(nil, at: Self.key(of: uri)) }

  func noteChange(_ uri: String) {
    guard let path = URI.path(of: uri)?.normalizedPath else { return }
    for folder in folders {
      folder.noteChange(atAbsolute: folder.path(ofAbsolute: path).map(folder.files.absolute) ?? path)
    }
  }

  private func set(_ document: Document?, at key: String) {
    documents[key] = document
    editCount += 1
    for folder in folders { folder.path(ofAbsolute: key).map { folder.setDocument(document, at: $0) } }
    if loose.files.open[key] != nil { loose.setDocument(document, at: key) }
  }

  private func owner(ofKey key: String) -> (workspace: Workspace, path: String)? {
    for folder in folders {
      guard let path = folder.path(ofAbsolute: key), let kind = folder.files.records[path]?.kind else { continue }
      if kind != .otherSource { return (folder, path) }
    }
    return nil
  }

  private static func key(of uri: String) -> String { URI.path(of: uri)?.normalizedPath ?? uri }
}
