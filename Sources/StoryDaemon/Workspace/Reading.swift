import Basics
import Platform
import SourceModel

/// Files that the other cores read and transform while this one goes on.
struct Reading<Value: Sendable> {
  /// A class, so that a large value is not copied on its way through the queue.
  final class Outcome: Sendable {
    let path: String
    let state: FileTable.State
    /// Nil if the file could not be read.
    let value: Value?

    init(_ path: String, _ state: FileTable.State, _ value: Value?) {
      (self.path, self.state, self.value) = (path, state, value)
    }
  }

  private let transform: @Sendable (String, Document) -> Value
  private let queue: WorkQueue<String, Outcome>
  private let openDocuments: [String: Document]
  /// An open document stays on this thread.
  private var open: [Outcome] = []
  private(set) var count = 0

  init(in table: FileTable, transform: @escaping @Sendable (String, Document) -> Value) {
    (self.transform, openDocuments) = (transform, table.open)
    queue = WorkQueue { [root = table.root, unit = table.unit] path in
      let (state, document) = FileTable.load(root.appendingPath(path), unit: unit)
      return Outcome(path, state, document.map { transform(path, $0) })
    }
  }

  var closedCount: Int { count - open.count }

  mutating func add(_ paths: [String]) {
    count += paths.count
    queue.add(paths.filter { openDocuments[$0] == nil })
    for path in paths {
      guard let document = openDocuments[path] else { continue }
      open.append(
        document.bytes.count <= Document.sizeLimit
          ? Outcome(path, .open, transform(path, document))
          : Outcome(path, .failed(FileSystem.tooLarge(Document.sizeLimit), nil), nil))
    }
  }

  /// `progress` gets how many files are done and how many there are: at the start, at each thousand and at the end.
  func outcomes(progress: (Int, Int) -> Void) -> [Outcome] {
    var milestones = Array(stride(from: 0, to: count, by: 1000))[...]
    func pass(_ done: Int) {
      while milestones.first ?? .max <= done { progress(milestones.removeFirst(), count) }
    }
    pass(0)
    let closed = queue.finish(progress: pass)
    pass(count)
    progress(count, count)
    return open + closed
  }
}
