import Basics
import Platform
import SourceModel
import Threads

/// What was made of one file. A class, so that a large value is not copied on its way through the queue.
final class LoadedFile<Value: Sendable>: Sendable {
  let path: WorkspacePath
  let state: FileTable.State
  /// Nil if the file could not be read, or nothing was made of it.
  let value: Value?

  init(_ path: WorkspacePath, _ state: FileTable.State, _ value: Value?) {
    self.path = path
    self.state = state
    self.value = value
  }
}

/// Reads and transforms files on worker threads while its owner goes on.
struct ParallelLoader<Value: Sendable> {
  private static var filesPerReport: Int { 1000 }

  private let transform: @Sendable (WorkspacePath, Document) -> Value?
  private let queue: WorkQueue<WorkspacePath, LoadedFile<Value>>
  private let openDocuments: [WorkspacePath: Document]
  /// An open document is not thread-safe, so it is transformed at once, on the owner's thread.
  private var fromOpenDocuments: [LoadedFile<Value>] = []
  private var count = 0

  init(_ table: FileTable, transform: @escaping @Sendable (WorkspacePath, Document) -> Value?) {
    self.transform = transform
    openDocuments = table.open
    queue = WorkQueue { [source = table.source, unit = table.unit] path in
      let (state, document) = source.load(path, unit: unit)
      return LoadedFile(path, state, document.flatMap { transform(path, $0) })
    }
  }

  var savedFileCount: Int { count - fromOpenDocuments.count }

  mutating func add(_ paths: [WorkspacePath]) {
    count += paths.count
    queue.add(paths.filter { openDocuments[$0] == nil })
    for path in paths {
      guard let document = openDocuments[path] else { continue }
      fromOpenDocuments.append(load(document, at: path))
    }
  }

  /// `progress` gets how many files are done and how many there are: at the start, at each thousand and at the end.
  func finish(progress: (Int, Int) -> Void) -> [LoadedFile<Value>] {
    var nextReport = 0
    func report(upTo done: Int) {
      while nextReport <= done, nextReport < count {
        progress(nextReport, count)
        nextReport += Self.filesPerReport
      }
    }
    report(upTo: 0)
    let fromSavedFiles = queue.finish(progress: report)
    report(upTo: count)
    progress(count, count)
    return fromOpenDocuments + fromSavedFiles
  }

  private func load(_ document: Document, at path: WorkspacePath) -> LoadedFile<Value> {
    guard document.bytes.count <= Document.sizeLimit else {
      return LoadedFile(path, .failed(FileSystem.tooLarge(Document.sizeLimit), nil), nil)
    }
    return LoadedFile(path, .open, transform(path, document))
  }
}
