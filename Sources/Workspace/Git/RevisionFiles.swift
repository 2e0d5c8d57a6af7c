import Basics
import Platform

/// A source of which git has stored some files or all.
protocol StoredSource: FileSource {
  var blobs: Blobs { get }

  func blob(at path: WorkspacePath) -> Blob?
}

/// A workspace's folder as it was at one revision.
struct RevisionFiles: StoredSource {
  private struct File {
    let type: FileType
    let blob: Blob

    /// By its content, so that an index of one revision can be brought to another by reading only what differs.
    var stamp: Stamp {
      let digitsInNumber = 16
      return Stamp(unchanging: type, identity: UInt64(blob.id.prefix(digitsInNumber), radix: 16) ?? 0)
    }
  }

  /// No system allows a longer path in a link.
  private static let longestLink = 4096

  let blobs: Blobs
  private let disk: DiskFolder
  /// Asset catalogs are often most of a tree.
  private let withAssets: Bool
  private var files: [WorkspacePath: File] = [:]
  private var folders: [WorkspacePath: [FileSystem.Entry]] = [.root: []]
  /// Those that are not checked out, or lack the commit.
  private var unreadSubmodules: Set<WorkspacePath> = []

  init(_ revision: Revision, git: Git, blobs: Blobs = Blobs(), withAssets: Bool = true) throws(GitFailure) {
    self.blobs = blobs
    self.withAssets = withAssets
    disk = DiskFolder(git.root)
    try addTree(revision.id, of: git, at: .root)
  }

  func blob(at path: WorkspacePath) -> Blob? { files[path]?.blob }

  private mutating func addTree(_ commit: String, of git: Git, at top: WorkspacePath) throws(GitFailure) {
    // Sizes are not asked for: a partial clone would fetch every file to learn them.
    for record in try git.fields(of: ["ls-tree", "-r", "-z", commit]) {
      guard withAssets || !record.includes(".xcassets/"), let (description, name) = record.cut(atFirst: "\t") else {
        continue
      }
      let words = description.pieces(" ")
      guard let mode = words.first.flatMap(GitMode.init), let id = words.last else { continue }
      let path = top.appendingPath(name)
      if mode == .submodule, let inner = git.submodule(at: WorkspacePath(name)),
        (try? addTree(id, of: inner, at: path)) != nil
      {
        continue
      }
      // All that a revision has is tracked, so no rule may hide any of it.
      if path.fileName != ".gitignore" { add(path, mode: mode, blob: Blob(id: id, repository: git.root)) }
    }
  }

  private mutating func add(_ path: WorkspacePath, mode: GitMode, blob: Blob) {
    var entry = FileSystem.Entry(.folder, named: path.fileName)
    if mode == .submodule {
      unreadSubmodules.insert(path)
    } else {
      entry = FileSystem.Entry(mode.isFile ? .file : .link, named: path.fileName)
      files[path] = File(type: entry.type, blob: blob)
    }
    var folder = path.parentFolder
    while folders[folder] == nil {
      folders[folder] = [entry]
      entry = FileSystem.Entry(.folder, named: folder.fileName)
      folder = folder.parentFolder
    }
    folders[folder, default: []].append(entry)
  }

  func entries(of folder: WorkspacePath) throws(SystemError) -> [FileSystem.Entry] {
    if unreadSubmodules.contains(folder) { throw .other("it is a submodule") }
    guard let entries = folders[folder] else { throw .absence }
    return entries
  }

  func stamp(of path: WorkspacePath) -> Stamp? {
    if let file = files[path] { return file.stamp }
    return folders[path] == nil ? nil : Stamp(unchanging: .folder)
  }

  func read(_ path: WorkspacePath, limit: Int) throws(SystemError) -> FileSystem.Contents {
    guard let file = files[path] else { throw .absence }
    guard file.type == .file else { throw .other("it is a symbolic link") }
    return FileSystem.Contents(unchanging: try blobs.read(file.blob, limit: limit), stamp: file.stamp)
  }

  /// Settings that lie outside the workspace, or behind a link, are in no revision.
  func readSettings(_ path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8] {
    let isOutside = path.text.hasPrefix("/") || files[path]?.type == .link
    return isOutside ? try disk.readSettings(path, limit: limit) : try read(path, limit: limit).bytes
  }

  func readEnds(of path: WorkspacePath, head: Int, tail: Int) throws(SystemError) -> FileSystem.Ends {
    FileSystem.Ends(of: try read(path, limit: FileSystem.sizeLimit).bytes, head: head, tail: tail)
  }

  func outsideTarget(ofLink path: WorkspacePath) -> FileType? { nil }

  func insideTarget(ofLink path: WorkspacePath) -> WorkspacePath? {
    guard let link = files[path], link.type == .link else { return nil }
    guard let written = try? blobs.read(link.blob, limit: Self.longestLink) else { return nil }
    let target = path.parentFolder.appendingPath(String(utf8: written)).normalizedPath
    return stamp(of: target) == nil ? nil : target
  }
}
