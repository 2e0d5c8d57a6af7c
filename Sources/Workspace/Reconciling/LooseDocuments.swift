import Basics
import Platform
import SourceModel

/// Indexes the open Swift documents that no workspace folder takes. Each goes by its absolute path, or by its URI.
package final class LooseDocuments {
  /// Only a chosen settings file is ever read from it.
  private let workingFolder = DiskFolder(System.workingFolder)
  private let indexer: Indexer
  private var changedPaths: Set<WorkspacePath> = []

  package init(options: WorkspaceOptions) {
    indexer = Indexer(workingFolder, idPrefix: "", options: options) { _, _ in }
    if options.settingsPath != nil { indexer.readSettings() }
  }

  package var analysis: Analysis { Analysis(indexer, base: workingFolder, isFolder: false, watcherName: "off") }

  package func contains(_ path: WorkspacePath) -> Bool { indexer.files.open[path] != nil }

  /// Nil closes the document.
  package func setDocument(_ document: Document?, at path: WorkspacePath) {
    indexer.files.setDocument(document, at: path)
    changedPaths.insert(path)
  }

  package func refresh() {
    guard !changedPaths.isEmpty else { return }
    var stale: [WorkspacePath] = []
    for path in changedPaths {
      if !contains(path) {
        indexer.forget(path)
      } else if indexer.admit(FoundFile(path: path, kind: .swift)) {
        stale.append(path)
      }
    }
    changedPaths = []
    indexer.extract(stale)
  }
}
