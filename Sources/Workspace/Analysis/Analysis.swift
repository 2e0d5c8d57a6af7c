import Basics
import Incremental
import Platform
import SourceModel
import StoryIndex

/// A read-only view of one workspace, as of its last refresh. Asking it never re-indexes.
package struct Analysis: Equatable {
  /// A story's text.
  package struct Details {
    package let snippet: String
    package let documentation: String?
  }

  let indexer: Indexer
  /// Where relative paths start.
  private let base: DiskFolder
  private let isFolder: Bool
  /// How changes are learnt of.
  package let watcherName: String
  /// Nil for what is no work tree.
  let revisions: Revisions?

  init(_ indexer: Indexer, base: DiskFolder, isFolder: Bool, watcherName: String, revisions: Revisions? = nil) {
    self.revisions = revisions
    self.indexer = indexer
    self.base = base
    self.isFolder = isFolder
    self.watcherName = watcherName
  }

  package static func == (left: Analysis, right: Analysis) -> Bool { left.indexer === right.indexer }

  /// Nil for the open documents that belong to no folder.
  package var folder: DiskFolder? { isFolder ? base : nil }

  /// Counts the changes that an answer may show.
  package var revision: Int { indexer.revision }

  package var facts: WorkspaceFacts { indexer.facts }

  package var index: StoryIndex { database.index }

  var database: Database { indexer.database }

  package var settingsFile: SettingsFile { indexer.settingsFile }

  /// Does now what the next edit would otherwise have to wait for.
  package func prepareForEdits() { database.tables.tracker.prepareForChanges() }

  // MARK: Files

  package var files: any WorkspaceFiles { indexer.files }

  /// How many times a file was read in full.
  package var readCount: Int { indexer.files.readCount }

  package func absolute(_ path: WorkspacePath) -> AbsolutePath { base.absolute(path) }

  /// Whether the settings and the ignore rules let this folder belong to the workspace.
  func admits(folder path: WorkspacePath) -> Bool { indexer.scope.admits(folder: path) }

  /// Nil for a file that is not indexed.
  package func kind(ofFile path: WorkspacePath) -> FileKind? { indexer.files.records[path]?.kind }

  package func openDocument(at path: WorkspacePath) -> Document? { indexer.files.open[path] }

  /// The text of an indexed file. If it proves newer than the index, the request is answered again after a refresh.
  package func document(at path: WorkspacePath) -> Document? { indexer.files.document(at: path) }

  /// The text of any file, indexed or not.
  package func text(at path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8] {
    if let document = openDocument(at: path) { return document.bytes }
    return try readableText(indexer.files.source.read(path, limit: limit).bytes)
  }

  package func header(ofImage path: WorkspacePath) -> ImageHeader { indexer.files.header(ofImage: path) }

  // MARK: Stories

  package func place(of story: Story) -> StoryPlace? { indexer.facts.place(of: story) }

  /// Nil if the story's file cannot be read.
  package func details(of story: Story) -> Details? {
    guard let text = document(at: story.path)?.text, let place = place(of: story) else { return nil }
    return Details(snippet: place.snippet(in: text), documentation: place.documentation(in: text))
  }

  /// The images that are snapshots, with an owner or without. Icons and pictures for the docs are not.
  package var snapshotPaths: Set<WorkspacePath> { index.snapshotPaths }
}
