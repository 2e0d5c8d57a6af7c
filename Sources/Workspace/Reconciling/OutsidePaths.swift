import Basics
import Platform

/// The paths that decide what a workspace holds, though no walk lists them: the folders above it, and Git's files.
struct OutsidePaths {
  /// Each with the links resolved in its folder, since a watch reports under one spelling alone.
  private var paths: Set<AbsolutePath> = []
  private var visited: Set<AbsolutePath> = []
  /// The folders to watch, and for each whether writes to its files matter.
  private(set) var folders: [AbsolutePath: Bool] = [:]

  func contains(_ path: AbsolutePath) -> Bool { paths.contains(path) }

  /// Also adds the folders above it, any of which may be moved, or may have yet to be made.
  mutating func add(_ path: AbsolutePath, withContent: Bool) {
    for spelling in [path, FileSystem.realPath(path) ?? path].uniqued() {
      addName(spelling, withContent: withContent)
      for folder in spelling.ancestors where !folder.isRoot {
        guard visited.insert(folder).inserted else { break }
        addName(folder, withContent: false)
      }
    }
  }

  private mutating func addName(_ path: AbsolutePath, withContent: Bool) {
    guard let folder = FileSystem.realPath(path.parentFolder) else { return }
    paths.insert(folder.appendingPath(path.fileName))
    folders[folder] = withContent || folders[folder] == true
  }
}
