import Basics
import Platform
import SourceModel

/// The work tree with its changes since a revision undone.
///
/// Unlike `RevisionFiles`, it keeps what no revision has: ignored files and the content of Git LFS. So findings cannot
/// differ from the work tree's because of those.
struct RewoundFolder: StoredSource {
  private let disk: DiskFolder
  private let images: ImageStore
  /// The files that the revision does not have.
  private(set) var added: Set<WorkspacePath> = []
  /// The blob of each file that was changed or deleted.
  private var restored: [WorkspacePath: Blob] = [:]
  /// What leads to those files, by folder and by name.
  private var restoredEntries: [WorkspacePath: [String: FileType]] = [:]

  init(to revision: Revision, git: Git) throws(GitFailure) {
    disk = DiskFolder(git.root)
    images = ImageStore(root: git.root)
    let changes = try git.changes(in: RevisionRange(base: revision, head: nil))
    // One that is not checked out has no findings in either state.
    if let unread = changes.unreadSubmodules.first(where: { git.submodule(at: $0.path) != nil }) {
      throw GitFailure("The submodule \(unread.path) cannot be read at \(revision.name). \(unread.reason)")
    }
    for change in changes.files where !change.isLeftOut {
      if let blob = change.before {
        restore(change.path, from: blob)
      } else if change.after != nil {
        added.insert(change.path)
      }
    }
    let indexed = restored.filter { FileKind(name: $0.key.fileName, folder: $0.key.parentFolder) != nil }
    try Git.prefetch(Array(indexed.values))
  }

  var blobs: Blobs { images.blobs }

  func blob(at path: WorkspacePath) -> Blob? { restored[path] }

  private mutating func restore(_ path: WorkspacePath, from blob: Blob) {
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

  /// Settings that were added since count for the revision too, so that adopting them makes no key new.
  func readSettings(_ path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8] {
    guard let blob = restored[path] else { return try disk.readSettings(path, limit: limit) }
    return try blobs.read(blob, limit: limit)
  }

  func readEnds(of path: WorkspacePath, head: Int, tail: Int) throws(SystemError) -> FileSystem.Ends {
    if added.contains(path) { throw .absence }
    guard let blob = restored[path] else { return try disk.readEnds(of: path, head: head, tail: tail) }
    let content = try images.content(of: .blob(blob))
    if case .bytes(let bytes) = content { return FileSystem.Ends(of: bytes, head: head, tail: tail) }
    // Git also lists a file that was only touched, and that is then what the pointer stands for.
    if let saved = try? images.content(of: .disk(disk.absolute(path))), saved.isSame(as: content) {
      return try disk.readEnds(of: path, head: head, tail: tail)
    }
    return FileSystem.Ends(of: try blobs.read(blob, limit: FileSystem.sizeLimit), head: head, tail: tail)
  }

  func outsideTarget(ofLink path: WorkspacePath) -> FileType? { disk.outsideTarget(ofLink: path) }

  func insideTarget(ofLink path: WorkspacePath) -> WorkspacePath? { disk.insideTarget(ofLink: path) }

  func checkout(at folder: WorkspacePath, reusing earlier: Checkout?) -> Checkout? {
    disk.checkout(at: folder, reusing: earlier)
  }
}
