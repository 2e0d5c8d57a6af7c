import Basics
import Incremental

/// The files of a workspace as tables, from which every feature derives its own. No table is filled until it is read.
package final class FileTables {
  package let tracker = Tracker()
  private let versions: FileVersions
  private var byKind: [FileKind: Table<IndexedFile>] = [:]

  package init(_ versions: FileVersions) { self.versions = versions }

  package var unit: ColumnUnit { versions.files.unit }

  package subscript(kind: FileKind) -> Table<IndexedFile> {
    if let table = byKind[kind] { return table }
    let table = Table(tracker) { [versions] in
      versions.files.paths(of: kind).sorted(byPath: { $0 }).map(versions.version)
    }
    byKind[kind] = table
    return table
  }

  /// What `extract` makes of each file. It runs on any thread, and once for each version of a file.
  package func facts<Value: Sendable>(
    of files: Table<IndexedFile>, _ extract: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) -> Table<FileFacts<Value>> {
    facts(of: files, given: { $0 }, extract)
  }

  /// The same with something else that is known of the file. That must not change unless the file's version does.
  package func facts<Context: Sendable, Value: Sendable>(
    of files: Table<IndexedFile>, given context: @escaping (WorkspacePath) -> Context,
    _ extract: @escaping @Sendable (Context, Document) -> Value?
  ) -> Table<FileFacts<Value>> {
    let extractAll = { [versions] due in versions.extract(from: due, given: context, extract) }
    return files.derive(preparing: extractAll) { _, row in row.compactMap { $0.facts { nil } } }
  }

  /// Takes in a file's new version. The tracker must settle before the next read.
  package func update(at path: WorkspacePath) {
    let kind = versions.files.kind(of: path)
    for (own, table) in byKind { table.update(at: path) { _ in own == kind ? [versions.version(of: path)] : [] } }
  }
}
