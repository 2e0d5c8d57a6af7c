import Basics
import Platform
import Threads

/// The folder of a catalog or a report. Its manifest lists our files, and no other is ever replaced or removed.
package struct OutputFolder {
  enum Content: Sendable {
    case bytes([UInt8])
    case copy(of: AbsolutePath)
    /// What an earlier run wrote, if anything.
    case kept
  }

  /// How many files an update touched, and left.
  struct Changes {
    let written: Int
    let removed: Int
    let unchanged: Int
  }

  /// Files are written in parallel, and progress is shown between batches of this many.
  private static let batchSize = 256

  let path: AbsolutePath
  private let kind: Manifest.Kind
  private let owned: Set<SitePath>

  package init(forReport path: AbsolutePath) throws { try self.init(path, for: .report) }

  init(_ path: AbsolutePath, for kind: Manifest.Kind) throws {
    self.path = path
    self.kind = kind
    if let manifest = try Manifest.read(in: path) {
      guard manifest.kind == kind else {
        throw Failure.usage(
          "\(path) holds a \(manifest.kind), which a \(kind) does not replace; give `--out` another folder")
      }
      owned = Set(manifest.files)
      return
    }
    let entries = (try? FileSystem.entries(of: path)) ?? []
    // The Finder leaves a file in any folder that it shows, and a first run that was killed may have left a draft.
    guard entries.allSatisfy({ $0.name == ".DS_Store" || FileSystem.isDraft(named: $0.name) }) else {
      throw Failure.usage("\(path) is not empty and is not a \(kind); give `--out` a new or empty folder")
    }
    owned = []
  }

  /// Makes the folder hold `files`.
  func update(to files: [SitePath: Content], progress: @escaping ProgressHandler) throws -> Changes {
    let wanted = files.filter { !$0.value.isKept || owned.contains($0.key) }
    return try update(claiming: Array(wanted.keys), progress: progress) { add in try add(wanted) }
  }

  /// Makes the folder hold the files that `produce` adds, a few at a time, so that they are never all in memory.
  /// `claimed` has every name that it may use.
  func update(
    claiming claimed: [SitePath], progress: @escaping ProgressHandler = { _, _ in },
    produce: (_ add: ([SitePath: Content]) throws -> Void) throws -> Void
  ) throws -> Changes {
    try claim(claimed.sorted(by: <))
    var names: [SitePath] = []
    var written = 0
    try produce { files in
      let added = files.keys.sorted(by: <)
      written += try write(files, inOrder: added, progress: progress)
      names += added
    }
    let removed = remove(owned.subtracting(names))
    try Signals.held { try Manifest(kind: kind, files: names.sorted(by: <)).write(in: path) }
    return Changes(written: written, removed: removed, unchanged: names.count - written)
  }

  private func claim(_ names: [SitePath]) throws {
    let oldAndNew = owned.union(names)
    try refuseForeignFiles(at: names)
    try refuseLinks(above: oldAndNew)
    for folder in Set(owned.map(\.parentFolder)).union([.root]) {
      FileSystem.removeDeadDrafts(in: path.appendingPath(folder))
    }
    // The manifest goes first, so that an interrupted run leaves a folder that is still known as ours.
    try Signals.held { try Manifest(kind: kind, files: oldAndNew.sorted(by: <)).write(in: path) }
  }

  private func refuseForeignFiles(at names: [SitePath]) throws {
    for name in names where !owned.contains(name) {
      let file = path.appendingPath(name)
      guard FileSystem.stamp(of: file) == nil else {
        throw Failure.usage("\(file) is in the way and was not written by the \(kind); move it")
      }
    }
  }

  private func refuseLinks(above names: Set<SitePath>) throws {
    for name in Set(names.flatMap(\.ancestors)) where !name.isRoot {
      let folder = path.appendingPath(name)
      guard FileSystem.stamp(of: folder)?.type != .link else {
        throw Failure.usage("\(folder) is a symbolic link, which the \(kind) does not follow; remove it")
      }
    }
  }

  /// Returns how many of the files differed.
  private func write(_ files: [SitePath: Content], inOrder names: [SitePath], progress: ProgressHandler) throws -> Int {
    let queue = WorkQueue { [path] (name: SitePath) -> Result<Bool, any Error> in
      Result {
        guard let bytes = try files[name]?.read() else { return false }
        return try writeIfChanged(bytes, to: path.appendingPath(name))
      }
    }
    var written = 0
    for start in stride(from: 0, to: names.count, by: Self.batchSize) {
      progress(start, names.count)
      // Ctrl-C waits for the batch, so that it leaves no draft.
      let results = Signals.held {
        queue.add(Array(names[start...].prefix(Self.batchSize)))
        return queue.finish()
      }
      written += try results.count { try $0.get() }
    }
    return written
  }

  /// Removes these files and the folders that they leave empty. Returns how many files there were.
  private func remove(_ names: Set<SitePath>) -> Int {
    let files = names.map { path.appendingPath($0) }.filter { FileSystem.stamp(of: $0)?.type == .file }
    for file in files { FileSystem.remove(file) }
    for folder in Set(files.map(\.parentFolder)) where folder != path { FileSystem.remove(folder) }
    return files.count
  }
}

extension OutputFolder.Content {
  fileprivate var isKept: Bool {
    guard case .kept = self else { return false }
    return true
  }

  /// Nil for a file that stays as it is.
  fileprivate func read() throws -> [UInt8]? {
    switch self {
    case .kept:
      return nil
    case .bytes(let bytes):
      return bytes
    case .copy(let source):
      do {
        return try FileSystem.read(source).bytes
      } catch {
        throw Failure.usage("\(source) could not be read: \(error); fix it and run again")
      }
    }
  }
}
