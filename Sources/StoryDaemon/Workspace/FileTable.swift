import Basics
import Dispatch
import SwiftScan

/// The files of a workspace, each with the stamp that it had when it was read. Open documents outrank the disk.
final class FileTable {
  struct Record {
    let kind: FileKind
    var state = State.unread
  }

  enum State: Equatable, Sendable {
    case unread
    case open
    case read(Stamp)
    /// Read so soon after a write that its stamp proves nothing.
    case unsettled
    case failed(SystemError, Stamp?)

    init(_ stamp: Stamp) { self = stamp.isSettled ? .read(stamp) : .unsettled }
  }

  let root: String
  let unit: ColumnUnit
  var records: [String: Record] = [:]
  var open: [String: Document] = [:]
  /// How many times a file was read in full.
  private(set) var readCount = 0
  private var lastRead: (path: String, state: State, document: Document)?

  init(root: String, unit: ColumnUnit) { (self.root, self.unit) = (root, unit) }

  func absolute(_ path: String) -> String { path.hasPrefix("/") ? path : root.appendingPath(path) }

  func paths(of kind: FileKind) -> [String] { records.compactMap { $1.kind == kind ? $0 : nil } }

  /// Whether what was derived from this file may be out of date.
  func hasChanged(_ path: String, since state: State) -> Bool {
    switch state {
    case .unread: false
    case .open: open[path] == nil
    case .unsettled: true
    case .read(let stamp): FileSystem.stamp(of: absolute(path)) != stamp
    case .failed(_, let stamp): FileSystem.stamp(of: absolute(path)) != stamp
    }
  }

  /// Reads files on all cores, and returns what `transform` makes of each one that could be read.
  func read<Value: Sendable>(_ paths: [String], transform: @Sendable (String, Document) -> Value) -> [Value?] {
    var values = [Value?](repeating: nil, count: paths.count)
    var states = [State](repeating: .unread, count: paths.count)
    var closed: [Int] = []
    for (index, path) in paths.enumerated() {
      if let document = open[path] {
        let fits = document.bytes.count <= Document.sizeLimit
        values[index] = fits ? transform(path, document) : nil
        states[index] = fits ? .open : .failed(FileSystem.tooLarge(Document.sizeLimit), nil)
      } else {
        closed.append(index)
      }
    }
    let results = concurrentMap(closed) { [root, unit] index -> (State, Value?) in
      let (state, document) = Self.load(root.appendingPath(paths[index]), unit: unit)
      return (state, document.map { transform(paths[index], $0) })
    }
    for (index, result) in zip(closed, results) { (states[index], values[index]) = result }
    for (path, state) in zip(paths, states) {
      // An older stamp stays, so that the change is still noticed for what was derived before.
      if records[path]?.state == .unread { records[path]?.state = state }
    }
    readCount += closed.count
    return values
  }

  /// The text of a file in scope. `isCurrent` is false if the file changed since it was indexed.
  func document(at path: String) -> (document: Document, isCurrent: Bool)? {
    if let document = open[path] { return (document, true) }
    guard let known = records[path]?.state else { return nil }
    if let lastRead, lastRead.path == path, lastRead.state == known, !hasChanged(path, since: known) {
      return (lastRead.document, true)
    }
    let (state, document) = Self.load(absolute(path), unit: unit)
    guard let document else { return nil }
    lastRead = (path, state, document)
    return (document, known == .unread || state == known && known != .unsettled)
  }

  private static func load(_ path: String, unit: ColumnUnit) -> (State, Document?) {
    do {
      let (bytes, stamp) = try FileSystem.read(path, limit: Document.sizeLimit)
      return (State(stamp), Document(uri: "", bytes: plainUTF8(bytes), isSwift: path.hasSuffix(".swift"), unit: unit))
    } catch {
      return (.failed(error, FileSystem.stamp(of: path)), nil)
    }
  }
}

/// `map` on all cores, where there is enough work to pay for the threads.
package func concurrentMap<Item: Sendable, Value: Sendable>(_ items: [Item], _ transform: @Sendable (Item) -> Value)
  -> [Value]
{
  let batch = 4
  guard items.count > 2 * batch else { return items.map(transform) }
  return [Value](unsafeUninitializedCapacity: items.count) { buffer, count in
    // Each index is written by exactly one thread.
    nonisolated(unsafe) let results = buffer
    DispatchQueue.concurrentPerform(iterations: (items.count + batch - 1) / batch) { step in
      for index in step * batch..<min(items.count, (step + 1) * batch) {
        results.initializeElement(at: index, to: transform(items[index]))
      }
    }
    count = items.count
  }
}
