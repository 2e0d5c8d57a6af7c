import Basics
import Platform
import SourceModel
import SwiftScan

/// The files of a workspace, each with the stamp that it had when it was read. Open documents outrank the disk.
final class FileTable {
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

  /// Reads files on all cores, and returns what `transform` makes of each one.
  func read<Value>(_ paths: [String], transform: @escaping @Sendable (String, Document) -> Value)
    -> [Reading<Value>.Outcome]
  {
    var reading = Reading(in: self, transform: transform)
    reading.add(paths)
    return finish(reading)
  }

  /// Helps with what is left of a reading, and records the state in which it found each file.
  func finish<Value>(_ reading: Reading<Value>, progress: (Int, Int) -> Void = { _, _ in }) -> [Reading<Value>.Outcome]
  {
    let outcomes = reading.outcomes(progress: progress)
    readCount += reading.closedCount
    for outcome in outcomes {
      // An older stamp stays, so that the change is still noticed for what was derived before.
      guard let index = records.index(forKey: outcome.path), records.values[index].state == .unread else { continue }
      records.values[index].state = outcome.state
    }
    return outcomes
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

  static func load(_ path: String, unit: ColumnUnit) -> (State, Document?) {
    do {
      let (bytes, stamp) = try FileSystem.read(path, limit: Document.sizeLimit)
      return (State(stamp), Document(uri: "", bytes: plainUTF8(bytes), isSwift: path.hasSuffix(".swift"), unit: unit))
    } catch {
      return (.failed(error, FileSystem.stamp(of: path)), nil)
    }
  }
}
