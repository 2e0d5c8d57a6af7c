import Basics
import Platform
import SourceModel
import StoryProtocol
import StoryWorkspace

/// A file in the workspace that indexes it.
struct WorkspaceFile {
  let workspace: Analysis
  let path: WorkspacePath
}

/// What an open document goes by. Clients escape the same path in different ways, so a file's URI will not do.
enum DocumentKey: Hashable {
  case file(AbsolutePath)
  case other(uri: String)

  init(uri: String) {
    if let path = AbsolutePath(uri: uri) {
      self = .file(path)
    } else {
      self = .other(uri: uri)
    }
  }

  /// Its path among the documents of no folder.
  var loosePath: WorkspacePath {
    switch self {
    case .file(let path): WorkspacePath(path.text)
    case .other(let uri): WorkspacePath(uri)
    }
  }

  func path(in folder: Reconciler) -> WorkspacePath? {
    guard case .file(let path) = self else { return nil }
    return folder.folder.path(of: path)
  }
}

/// The workspace folders and the open documents, and which of the folders each document belongs to.
final class Workspaces {
  private(set) var folders: [Reconciler] = []
  private let loose: LooseDocuments
  private let options: WorkspaceOptions
  private let progress: (Int, Int) -> Void
  private var documents: [DocumentKey: Document] = [:]
  private(set) var hasBeenRead = false
  private var editCount = 0
  /// Keeps the sum of all revisions growing when a folder leaves.
  private var removedRevisions = 0

  init(roots: [AbsolutePath], options: WorkspaceOptions, progress: @escaping (Int, Int) -> Void) {
    self.options = options
    self.progress = progress
    // A chosen settings file is the folders', and its mistakes are reported once.
    var looseOptions = options
    if !roots.isEmpty { looseOptions.settingsPath = nil }
    loose = LooseDocuments(options: looseOptions)
    changeFolders(adding: roots, removing: [])
  }

  // MARK: Reading

  var all: [Analysis] { folders.map(\.analysis) + [loose.analysis] }

  /// The workspaces whose stories are the project's. A file opened from elsewhere is not, unless it is all there is.
  var listed: [Analysis] { folders.isEmpty ? [loose.analysis] : folders.map(\.analysis) }

  /// Serves where a request names none.
  var primary: Analysis { folders.first?.analysis ?? loose.analysis }

  /// Grows with each change that an answer may show.
  var revision: Int { all.reduce(removedRevisions) { $0 + $1.revision } }

  /// Differs after each change that was noted, also before it is acted on.
  var notedChanges: Int { folders.reduce(editCount) { $0 + $1.notedChanges } }

  /// Where a file is indexed.
  func find(_ uri: String) -> WorkspaceFile? {
    let key = DocumentKey(uri: uri)
    if let file = findInFolders(key) { return file }
    return loose.contains(key.loosePath) ? WorkspaceFile(workspace: loose.analysis, path: key.loosePath) : nil
  }

  func openDocument(_ uri: String) -> Document? { documents[DocumentKey(uri: uri)] }

  private func findInFolders(_ key: DocumentKey) -> WorkspaceFile? {
    for folder in folders {
      guard let path = key.path(in: folder), let kind = folder.analysis.kind(ofFile: path) else { continue }
      if kind != .otherSource { return WorkspaceFile(workspace: folder.analysis, path: path) }
    }
    return nil
  }

  // MARK: Noting changes

  /// Nil closes the document.
  func setDocument(_ document: Document?, uri: String) {
    let key = DocumentKey(uri: uri)
    documents[key] = document
    editCount += 1
    for folder in folders {
      if let path = key.path(in: folder) { folder.setDocument(document, at: path) }
    }
    if loose.contains(key.loosePath) { loose.setDocument(document, at: key.loosePath) }
  }

  func noteChange(uri: String) {
    guard let path = AbsolutePath(uri: uri) else { return }
    for reconciler in folders {
      let folder = reconciler.folder
      reconciler.noteChange(at: folder.path(of: path).map(folder.absolute) ?? path)
    }
  }

  /// Notes the files that answers found to be newer than the index, and returns whether there were any.
  func noteOutdatedFiles() -> Bool {
    var hasFoundAny = false
    for folder in folders {
      for path in folder.takeOutdatedPaths() {
        folder.noteChange(at: path)
        hasFoundAny = true
      }
    }
    return hasFoundAny
  }

  func drainWatchers() {
    for folder in folders { folder.drainWatcher() }
  }

  func changeFolders(adding added: [AbsolutePath], removing removed: [AbsolutePath]) {
    for folder in folders where removed.contains(folder.folder.root) {
      removedRevisions += folder.analysis.revision + 1
    }
    folders.removeAll { removed.contains($0.folder.root) }
    for root in added { addFolder(root) }
    let realRoots = folders.map(\.folder.realRoot)
    for outer in folders {
      let inner = realRoots.compactMap { $0.relative(to: outer.folder.realRoot) }
      outer.nestedRoots = Set(inner.filter { !$0.isRoot })
    }
  }

  private func addFolder(_ root: AbsolutePath) {
    let folder = Reconciler(root: root, idPrefix: unusedIDPrefix(for: root), options: options, progress: progress)
    guard !folders.contains(where: { $0.folder.realRoot == folder.folder.realRoot }) else { return }
    for (key, document) in documents {
      if let path = key.path(in: folder) { folder.setDocument(document, at: path) }
    }
    folders.append(folder)
  }

  /// The shortest that keeps a new folder's story ids apart from the others'.
  private func unusedIDPrefix(for root: AbsolutePath) -> String {
    let used = folders.map(\.analysis.facts.environment.idPrefix)
    return ["", "\(root.fileName):", "\(root):"].first { !used.contains($0) } ?? ""
  }

  // MARK: Acting on them

  /// Makes the answers true of everything noted so far.
  func refresh() {
    hasBeenRead = true
    drainWatchers()
    for folder in folders { folder.refresh() }
    for (key, document) in documents where document.isSwift {
      let belongsToFolder = findInFolders(key) != nil
      let isLoose = loose.contains(key.loosePath)
      if belongsToFolder, isLoose { loose.setDocument(nil, at: key.loosePath) }
      if !belongsToFolder, !isLoose { loose.setDocument(document, at: key.loosePath) }
    }
    loose.refresh()
  }
}
