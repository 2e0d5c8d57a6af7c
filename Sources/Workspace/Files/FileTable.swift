import Basics
import Platform
import SourceModel

/// The files of a workspace, each with the stamp that it had when it was read. Open documents outrank the saved files.
final class FileTable: WorkspaceFiles {
  struct Record {
    let kind: FileKind
    /// The number of the last walk that found it.
    var walk: Int
    var state = State.unread
  }

  enum State: Equatable, Sendable {
    case unread
    case open
    case read(Stamp)
    /// Read so soon after a write that its stamp proves nothing.
    case unsettled
    indirect case failed(SystemError, Stamp?)

    init(_ stamp: Stamp) { self = stamp.isSettled ? .read(stamp) : .unsettled }
  }

  /// A file that could not be read, or was refused.
  struct Failure {
    let path: WorkspacePath
    let kind: FileKind
    let error: SystemError
  }

  private struct LastRead {
    let path: WorkspacePath
    let state: State
    let document: Document
  }

  /// Another revision may take its place, which a walk must follow.
  var source: any FileSource
  let unit: ColumnUnit
  var records: [WorkspacePath: Record] = [:]
  var open: [WorkspacePath: Document] = [:]
  /// How many times a file was read in full.
  private(set) var readCount = 0
  /// The files that `document(at:)` found to be newer than the index.
  private var outdatedPaths: Set<WorkspacePath> = []
  /// With some that have since been read.
  private var failedPaths: Set<WorkspacePath> = []
  /// The stories in one answer mostly come from one file.
  private var lastRead: LastRead?

  init(_ source: any FileSource, unit: ColumnUnit) {
    self.source = source
    self.unit = unit
  }

  func contains(_ path: WorkspacePath) -> Bool { records[path] != nil }

  func kind(of path: WorkspacePath) -> FileKind? { records[path]?.kind }

  func paths(of kind: FileKind) -> [WorkspacePath] {
    records.compactMap { path, record in record.kind == kind ? path : nil }
  }

  func setDocument(_ document: Document?, at path: WorkspacePath) {
    open[path] = document
    records[path]?.state = .unsettled
  }

  /// Whether what was derived from this file may be out of date.
  func hasChanged(_ path: WorkspacePath, since state: State) -> Bool {
    switch state {
    case .unread: false
    case .open: open[path] == nil
    case .unsettled: true
    case .read(let stamp): source.stamp(of: path) != stamp
    case .failed(_, let stamp): source.stamp(of: path) != stamp
    }
  }

  /// An older stamp stays, so that the change is still noticed for what was derived before.
  func noteRead(_ path: WorkspacePath, as state: State) {
    guard let index = records.index(forKey: path), records.values[index].state == .unread else { return }
    records.values[index].state = state
    if case .failed = state { failedPaths.insert(path) }
  }

  /// Makes a file that was read count as one that could not be, until it changes.
  func refuse(_ path: WorkspacePath, because error: SystemError) {
    var stamp: Stamp?
    switch records[path]?.state {
    case .failed: return
    case .read(let known): stamp = known
    default: break
    }
    records[path]?.state = .failed(error, stamp)
    failedPaths.insert(path)
  }

  func failures() -> [Failure] {
    let failures = failedPaths.compactMap { path -> Failure? in
      guard let record = records[path], case .failed(let error, _) = record.state else { return nil }
      return Failure(path: path, kind: record.kind, error: error)
    }
    failedPaths = Set(failures.map(\.path))
    return failures
  }

  func read<Value: Sendable>(
    _ paths: [WorkspacePath], transform: @escaping @Sendable (WorkspacePath, Document) -> Value?
  ) -> [WorkspacePath: Value] {
    var loader = ParallelLoader(self, transform: transform)
    loader.add(paths)
    var values = [WorkspacePath: Value](minimumCapacity: paths.count)
    for file in finish(loader) { values[file.path] = file.value }
    return values
  }

  /// Helps with what is left of a loader's work, and records the state in which it found each file.
  func finish<Value>(_ loader: ParallelLoader<Value>, progress: (Int, Int) -> Void = { _, _ in })
    -> [LoadedFile<Value>]
  {
    let loaded = loader.finish(progress: progress)
    readCount += loader.savedFileCount
    for file in loaded { noteRead(file.path, as: file.state) }
    return loaded
  }

  /// The text of an indexed file as it is now, which may be newer than the index.
  func document(at path: WorkspacePath) -> Document? {
    if let document = open[path] { return document }
    guard let indexed = records[path]?.state else { return nil }
    if let lastRead, lastRead.path == path, lastRead.state == indexed, !hasChanged(path, since: indexed) {
      return lastRead.document
    }
    let (state, document) = source.load(path, unit: unit)
    guard let document else { return nil }
    lastRead = LastRead(path: path, state: state, document: document)
    let mayDiffer = state != indexed || state == .unsettled
    if indexed != .unread, mayDiffer { outdatedPaths.insert(path) }
    return document
  }

  func takeOutdatedPaths() -> Set<WorkspacePath> {
    defer { outdatedPaths = [] }
    return outdatedPaths
  }
}

func readableText(_ bytes: [UInt8]) throws(SystemError) -> [UInt8] {
  guard let text = decodedText(bytes) else { throw FileSystem.notText }
  return text
}

extension FileSource {
  func load(_ path: WorkspacePath, unit: ColumnUnit) -> (state: FileTable.State, document: Document?) {
    do {
      let file = try read(path, limit: Document.sizeLimit)
      let text = try readableText(file.bytes)
      let document = Document(uri: "", bytes: text, isSwift: path.text.hasSuffix(".swift"), unit: unit)
      return (FileTable.State(file.stamp), document)
    } catch {
      return (.failed(error, stamp(of: path)), nil)
    }
  }
}
