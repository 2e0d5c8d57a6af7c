import Basics

/// The current version of each file that a feature has asked about. It outlives the tables, which saves reading again.
package final class FileVersions {
  let files: any WorkspaceFiles
  private var current: [WorkspacePath: IndexedFile] = [:]

  package init(of files: any WorkspaceFiles) { self.files = files }

  /// The file came, went, or has other content.
  package func invalidate(_ path: WorkspacePath) {
    // A first walk comes here for every file, and need not hash their paths.
    if !current.isEmpty { current[path] = nil }
  }

  /// For files that were just read.
  package func store(_ versions: [IndexedFile]) {
    current.reserveCapacity(versions.count)
    for version in versions { current[version.path] = version }
  }

  func version(of path: WorkspacePath) -> IndexedFile {
    if let known = current[path] { return known }
    let file = IndexedFile(path)
    current[path] = file
    return file
  }

  /// Reads those that lack these facts, on all cores.
  func extract<Context: Sendable, Value: Sendable>(
    from wanted: [IndexedFile], given context: (WorkspacePath) -> Context,
    _ extract: @escaping @Sendable (Context, Document) -> Value?
  ) {
    let unread = wanted.filter { !$0.hasExtracted(Value.self) }
    guard !unread.isEmpty else { return }
    let contexts = Dictionary(unread.map { ($0.path, context($0.path)) }) { first, _ in first }
    let values = files.read(unread.map(\.path)) { path, file in contexts[path].flatMap { extract($0, file) } }
    for file in unread { _ = file.facts { values[file.path] } }
  }
}
