import Basics
import Platform

/// A workspace's folder as it was at one revision.
struct RevisionFiles: FileSource {
  private struct File {
    let type: FileType
    let blob: String
  }

  private let blobs: Blobs
  private let disk: DiskFolder
  private var files: [WorkspacePath: File] = [:]
  private var folders: [WorkspacePath: [FileSystem.Entry]] = [.root: []]
  private var submodules: Set<WorkspacePath> = []

  init(_ revision: Revision, git: Git) throws(GitFailure) {
    blobs = Blobs(git)
    disk = DiskFolder(git.root)
    // Sizes are not asked for: a partial clone would fetch every file to learn them.
    for record in try git.fields(of: ["ls-tree", "-r", "-z", revision.id]) {
      guard let (description, name) = record.cut(atFirst: "\t") else { continue }
      let words = description.pieces(" ")
      guard let mode = words.first.flatMap(GitMode.init), let blob = words.last else { continue }
      let path = WorkspacePath(name)
      // All that a revision has is tracked, so no rule may hide any of it.
      if path.fileName != ".gitignore" { add(path, mode: mode, blob: blob) }
    }
  }

  private mutating func add(_ path: WorkspacePath, mode: GitMode, blob: String) {
    var entry = FileSystem.Entry(.folder, named: path.fileName)
    if mode == .submodule {
      submodules.insert(path)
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
    if submodules.contains(folder) { throw .other("it is a submodule") }
    guard let entries = folders[folder] else { throw .absence }
    return entries
  }

  func stamp(of path: WorkspacePath) -> Stamp? {
    if let file = files[path] { return Stamp(unchanging: file.type) }
    return folders[path] == nil ? nil : Stamp(unchanging: .folder)
  }

  func read(_ path: WorkspacePath, limit: Int) throws(SystemError) -> FileSystem.Contents {
    guard let file = files[path] else { throw .absence }
    guard file.type == .file else { throw .other("it is a symbolic link") }
    return FileSystem.Contents(unchanging: try blobs.read(file.blob, limit: limit))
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
}
