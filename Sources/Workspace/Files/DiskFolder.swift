import Basics
import Platform

/// A workspace's folder on the disk.
package struct DiskFolder: FileSource {
  /// As the client spelt it.
  package let root: AbsolutePath
  /// With its symbolic links resolved.
  package let realRoot: AbsolutePath
  /// Whether git may run here without being asked for.
  package let isTrusted: Bool

  package init(_ root: AbsolutePath, isTrusted: Bool = true) {
    self.isTrusted = isTrusted
    self.root = root
    realRoot = FileSystem.realPath(root) ?? root
  }

  /// A chosen settings file and an open document of no folder have absolute paths already.
  package func absolute(_ path: WorkspacePath) -> AbsolutePath {
    path.text.hasPrefix("/") ? AbsolutePath(path.text) : root.appendingPath(path)
  }

  /// The path that a file has here, however the links on the way to it are spelt.
  package func path(of absolute: AbsolutePath) -> WorkspacePath? {
    let real = FileSystem.realPath(absolute.parentFolder)?.appendingPath(absolute.fileName)
    return real?.relative(to: realRoot) ?? path(spelt: absolute)
  }

  /// The same without a look at the disk, for a path that starts with either spelling of the root.
  func path(spelt absolute: AbsolutePath) -> WorkspacePath? {
    absolute.relative(to: root) ?? absolute.relative(to: realRoot)
  }

  package func entries(of folder: WorkspacePath) throws(SystemError) -> [FileSystem.Entry] {
    try FileSystem.entries(of: absolute(folder))
  }

  package func stamp(of path: WorkspacePath) -> Stamp? { FileSystem.stamp(of: absolute(path)) }

  package func read(_ path: WorkspacePath, limit: Int) throws(SystemError) -> FileSystem.Contents {
    try FileSystem.read(absolute(path), limit: limit)
  }

  package func readSettings(_ path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8] {
    try FileSystem.read(absolute(path), limit: limit, followingLink: true).bytes
  }

  package func readEnds(of path: WorkspacePath, head: Int, tail: Int) throws(SystemError) -> FileSystem.Ends {
    try FileSystem.readEnds(of: absolute(path), head: head, tail: tail)
  }

  package func outsideTarget(ofLink path: WorkspacePath) -> FileType? {
    guard let target = FileSystem.realPath(absolute(path)), !target.isInside(realRoot) else { return nil }
    return FileSystem.stamp(of: target)?.type
  }

  package func insideTarget(ofLink path: WorkspacePath) -> WorkspacePath? {
    FileSystem.realPath(absolute(path))?.relative(to: realRoot)
  }

  package func checkout(at folder: WorkspacePath, reusing earlier: Checkout? = nil) -> Checkout? {
    guard isTrusted, let real = FileSystem.realPath(absolute(folder)) else { return nil }
    guard let top = CheckoutReader.top(around: real), folder.isRoot || top == real else { return nil }
    guard let earlier, earlier.top == top, earlier.isCurrent else {
      return CheckoutReader.checkout(at: top, folder: folder, offset: real.relative(to: top) ?? .root)
    }
    earlier.index.refresh()
    return earlier
  }
}
