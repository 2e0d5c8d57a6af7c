import Basics

/// The current version of each file that a feature has asked about. It outlives the tables, which saves reading again.
package final class FileVersions {
  let files: any WorkspaceFiles
  private var current: [WorkspacePath: IndexedFile] = [:]
  /// By the type of facts. Each waits for a reading in the background, and stores its results.
  private var running: [ObjectIdentifier: () -> Void] = [:]

  package init(of files: any WorkspaceFiles) { self.files = files }

  /// The file came, went, or has other content.
  package func invalidate(_ path: WorkspacePath) {
    // A first walk comes here for every file, and need not hash their paths.
    if !current.isEmpty { current[path] = nil }
  }

  /// Starts extracting facts from all files of a kind in the background.
  package func startExtracting<Value: Sendable>(
    from kind: FileKind, _ extract: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) {
    start(files.paths(of: kind).map(version), given: { $0 }, extract)
  }

  func version(of path: WorkspacePath) -> IndexedFile {
    let file = current[path] ?? IndexedFile(path)
    current[path] = file
    return file
  }

  /// Reads those that lack these facts, on all cores.
  func extract<Context: Sendable, Value: Sendable>(
    from wanted: [IndexedFile], given context: (WorkspacePath) -> Context,
    _ extract: @escaping @Sendable (Context, Document) -> Value?
  ) {
    start(wanted, given: context, extract)
    finish(Value.self)
  }

  private func start<Context: Sendable, Value: Sendable>(
    _ wanted: [IndexedFile], given context: (WorkspacePath) -> Context,
    _ extract: @escaping @Sendable (Context, Document) -> Value?
  ) {
    finish(Value.self)
    let unread = wanted.filter { !$0.hasExtracted(Value.self) }
    guard !unread.isEmpty else { return }
    let contexts = Dictionary(unread.map { ($0.path, context($0.path)) }) { first, _ in first }
    let results = files.startReading(unread.map(\.path)) { path, file in contexts[path].flatMap { extract($0, file) } }
    running[ObjectIdentifier(Value.self)] = {
      let values = results()
      for file in unread { _ = file.facts { values[file.path] } }
    }
  }

  private func finish<Value>(_ type: Value.Type) { running.removeValue(forKey: ObjectIdentifier(type))?() }
}
