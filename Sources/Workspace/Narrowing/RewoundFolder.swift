import Basics
import Platform

/// The work tree with its changes since a revision undone.
///
/// Unlike `RevisionFiles`, it keeps what no revision has: ignored files, submodules and the content of Git LFS. So
/// findings cannot differ from the work tree's because of those.
struct RewoundFolder: FileSource {
  private let disk: DiskFolder
  private let blobs: Blobs
  private let images: ImageStore
  /// The files that the revision does not have.
  private(set) var added: Set<WorkspacePath> = []
  /// The blob of each file that was changed or deleted.
  private var restored: [WorkspacePath: String] = [:]
  /// What leads to those files, by folder and by name.
  private var restoredEntries: [WorkspacePath: [String: FileType]] = [:]

  init(to revision: Revision, git: Git) throws(GitFailure) {
    disk = DiskFolder(git.root)
    blobs = Blobs(git)
    images = ImageStore(root: git.root)
    for change in try git.changedPaths(in: RevisionRange(base: revision, head: nil)) {
      if case .blob(let id, _)? = change.before {
        restore(change.path, from: id)
      } else if change.after != nil {
        added.insert(change.path)
      }
    }
  }

  private mutating func restore(_ path: WorkspacePath, from blob: String) {
    restored[path] = blob
    restoredEntries[path.parentFolder, default: [:]][path.fileName] = .file
    for folder in path.ancestors where !folder.isRoot {
      restoredEntries[folder.parentFolder, default: [:]][folder.fileName] = .folder
    }
  }

  func entries(of folder: WorkspacePath) throws(SystemError) -> [FileSystem.Entry] {
    let own = restoredEntries[folder] ?? [:]
    // A folder with restored files may be gone from the disk.
    let saved = try own.isEmpty ? disk.entries(of: folder) : disk.readableEntries(of: folder)
    let unchanged = saved.filter { own[$0.name] == nil && !added.contains(folder.appendingPath($0.name)) }
    return unchanged + own.map { FileSystem.Entry($0.value, named: $0.key) }
  }

  func stamp(of path: WorkspacePath) -> Stamp? {
    if let type = restoredEntries[path.parentFolder]?[path.fileName] { return Stamp(unchanging: type) }
    return added.contains(path) ? nil : disk.stamp(of: path)
  }

  func read(_ path: WorkspacePath, limit: Int) throws(SystemError) -> FileSystem.Contents {
    if added.contains(path) { throw .absence }
    guard let blob = restored[path] else { return try disk.read(path, limit: limit) }
    return FileSystem.Contents(unchanging: try blobs.read(blob, limit: limit))
  }

  /// Settings that were added since count for the revision too, so that adopting them makes no fault new.
  func readSettings(_ path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8] {
    guard let blob = restored[path] else { return try disk.readSettings(path, limit: limit) }
    return try blobs.read(blob, limit: limit)
  }

  func readEnds(of path: WorkspacePath, head: Int, tail: Int) throws(SystemError) -> FileSystem.Ends {
    if added.contains(path) { throw .absence }
    guard let blob = restored[path] else { return try disk.readEnds(of: path, head: head, tail: tail) }
    let content = try images.content(of: .blob(blob, repository: disk.root))
    if case .bytes(let bytes) = content { return FileSystem.Ends(of: bytes, head: head, tail: tail) }
    // Git also lists a file that was only touched, and that is then what the pointer stands for.
    if let saved = try? images.content(of: .disk(disk.absolute(path))), saved.isSame(as: content) {
      return try disk.readEnds(of: path, head: head, tail: tail)
    }
    return FileSystem.Ends(of: try blobs.read(blob, limit: FileSystem.sizeLimit), head: head, tail: tail)
  }

  func outsideTarget(ofLink path: WorkspacePath) -> FileType? { disk.outsideTarget(ofLink: path) }

  func insideTarget(ofLink path: WorkspacePath) -> WorkspacePath? { disk.insideTarget(ofLink: path) }

  func checkout(at folder: WorkspacePath) -> Checkout? { disk.checkout(at: folder) }
}
