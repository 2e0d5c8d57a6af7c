import Basics
import Platform

/// What Git knows of a checkout besides the `.gitignore` files in the workspace.
package final class Checkout {
  /// Whose a folder with a `.git` of its own is.
  enum Nesting {
    case submodule
    /// The outer checkout tracks files in it, so its `.git` means nothing.
    case plainFolder
    /// A worktree or a clone, which is another project or another copy of this one.
    case foreign
  }

  /// The folder that holds its `.git`.
  let top: AbsolutePath
  /// Where it starts in the workspace.
  let folder: WorkspacePath
  /// The same folder, as seen from the top of the checkout. It is the root, unless the top lies above the workspace.
  let offset: WorkspacePath
  var ignoresCase = false
  /// The rules in force above `folder`. They take paths from the top.
  var outerRules: IgnoreRules?
  /// False where the rules above ignore the workspace as a whole.
  var ownsFolder = true
  var isLinkedWorktree = false
  var isSparse = false
  /// The files of `outerRules` that are there, and could not be read.
  var unreadRules: [AbsolutePath: SystemError] = [:]
  /// Those in `.gitmodules`, from the top.
  var submodules: Set<WorkspacePath> = []
  var index: TrackedFiles
  /// The files that all this was read from, and those that would count if they existed.
  private(set) var sources: [AbsolutePath] = []
  private var stamps: [AbsolutePath: Stamp?] = [:]

  init(top: AbsolutePath, folder: WorkspacePath, offset: WorkspacePath) {
    self.top = top
    self.folder = folder
    self.offset = offset
    index = TrackedFiles(top: top, indexPath: nil, ignoresCase: false)
  }

  func noteSource(_ path: AbsolutePath, isWatched: Bool = true) {
    guard stamps.index(forKey: path) == nil else { return }
    stamps.updateValue(FileSystem.stamp(of: path, followingLink: true), forKey: path)
    if isWatched { sources.append(path) }
  }

  /// Whether git would still say the same. Polling walks every second or two, and must not start it each time.
  var isCurrent: Bool {
    stamps.allSatisfy { path, stamp in
      stamp?.isSettled != false && FileSystem.stamp(of: path, followingLink: true) == stamp
    }
  }

  func pathFromTop(_ path: WorkspacePath) -> WorkspacePath {
    folder.isRoot ? offset.appendingPath(path) : path.relative(to: folder) ?? path
  }

  /// Nil for a path outside the workspace.
  func path(fromTop path: WorkspacePath) -> WorkspacePath? {
    path.relative(to: offset).map { folder.appendingPath($0) }
  }

  /// Whether this file is tracked, or any in this folder.
  func tracks(_ path: WorkspacePath) -> Bool { index.entry(at: pathFromTop(path)) != nil }

  func nesting(of inner: Checkout) -> Nesting {
    let path = pathFromTop(inner.folder)
    if submodules.contains(path) { return .submodule }
    // A folder of clones may lie in a checkout that has nothing to do with it, such as one of a home folder.
    guard ownsFolder, offset.isRoot || tracks(folder) else { return .submodule }
    switch index.entry(at: path) {
    case .folder: return .plainFolder
    // `git add -A` records a worktree as it does a submodule.
    case .submodule: return inner.isLinkedWorktree ? .foreign : .submodule
    case .file, nil: return .foreign
    }
  }
}
