import Basics
import Platform

/// A catalog's folder. Its manifest lists the files that are ours, and no other is ever replaced or removed.
struct OutputFolder {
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

  private let path: AbsolutePath
  private let owned: Set<SitePath>

  init(_ path: AbsolutePath) throws {
    self.path = path
    if let manifest = try Manifest.read(in: path) {
      owned = Set(manifest.files)
      return
    }
    let entries = (try? FileSystem.entries(of: path)) ?? []
    // The Finder leaves a file in any folder that it shows, and a first run that was killed may have left a draft.
    guard entries.allSatisfy({ $0.name == ".DS_Store" || FileSystem.isDraft(named: $0.name) }) else {
      throw Failure.usage("\(path) is not empty and is not a catalog; give `--out` a new or empty folder")
    }
    owned = []
  }

  /// Makes the folder hold `files`.
  func update(to files: [SitePath: Content], progress: ProgressHandler) throws -> Changes {
    let names = files.filter { !$0.value.isKept || owned.contains($0.key) }.keys.sorted(by: <)
    let oldAndNew = owned.union(names)
    try refuseForeignFiles(at: names)
    try refuseLinks(above: oldAndNew)
    for folder in Set(owned.map(\.parentFolder)).union([.root]) {
      FileSystem.removeDeadDrafts(in: path.appendingPath(folder))
    }
    // The manifest goes first, so that an interrupted run leaves a folder that is still known as ours.
    try Signals.held { try Manifest(files: oldAndNew.sorted(by: <)).write(in: path) }
    let written = try write(files, inOrder: names, progress: progress)
    let removed = remove(owned.subtracting(names))
    try Signals.held { try Manifest(files: names).write(in: path) }
    return Changes(written: written, removed: removed, unchanged: names.count - written)
  }

  private func refuseForeignFiles(at names: [SitePath]) throws {
    for name in names where !owned.contains(name) {
      let file = path.appendingPath(name)
      guard FileSystem.stamp(of: file) == nil else {
        throw Failure.usage("\(file) is in the way and was not written by the catalog; move it")
      }
    }
  }

  private func refuseLinks(above names: Set<SitePath>) throws {
    for name in Set(names.flatMap(\.ancestors)) where !name.isRoot {
      let folder = path.appendingPath(name)
      guard FileSystem.stamp(of: folder)?.type != .link else {
        throw Failure.usage("\(folder) is a symbolic link, which the catalog does not follow; remove it")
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
        throw Failure.usage("\(source) could not be read: \(error); mend that and run again")
      }
    }
  }
}
