import Basics
import Platform

/// What Git knows of a checkout besides the `.gitignore` files in the workspace. It serves one walk.
package final class Checkout {
  /// Whose a folder with a `.git` of its own is.
  enum Nesting {
    case submodule
    /// The outer checkout tracks files in it, so its `.git` means nothing.
    case plainFolder
    /// A worktree or a clone, which is another project or another copy of this one.
    case foreign
  }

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
  /// The files that all this was read from, and those that would count if they existed.
  var sources: [AbsolutePath] = []
  var index: any TrackedFileSource

  init(folder: WorkspacePath, offset: WorkspacePath, index: any TrackedFileSource) {
    self.folder = folder
    self.offset = offset
    self.index = index
  }

  func pathFromTop(_ path: WorkspacePath) -> WorkspacePath {
    folder.isRoot ? offset.appendingPath(path) : path.relative(to: folder) ?? path
  }

  /// Nil for a path outside the workspace.
  func path(fromTop path: WorkspacePath) -> WorkspacePath? {
    path.relative(to: offset).map { folder.appendingPath($0) }
  }

  /// Whether this file is tracked, or any in this folder.
  func tracks(_ path: WorkspacePath) -> Bool { index.tracked.entry(at: pathFromTop(path)) != nil }

  func nesting(of inner: Checkout) -> Nesting {
    let path = pathFromTop(inner.folder)
    if submodules.contains(path) { return .submodule }
    // A folder of clones may lie in a checkout that has nothing to do with it, such as one of a home folder.
    guard ownsFolder, offset.isRoot || tracks(folder) else { return .submodule }
    switch index.tracked.entry(at: path) {
    case .folder: return .plainFolder
    // `git add -A` records a worktree as it does a submodule.
    case .submodule: return inner.isLinkedWorktree ? .foreign : .submodule
    case .file, nil: return .foreign
    }
  }
}

/// Tells which files a checkout tracks.
protocol TrackedFileSource: AnyObject {
  /// Costly when first asked for.
  var tracked: TrackedFiles { get }
  /// Why `tracked` lacks files. Nil until that is asked for.
  var failure: String? { get }
  /// Whether `tracked` was asked for, and may have changed since.
  var isOutdated: Bool { get }
  /// The file that they are listed in.
  var path: AbsolutePath? { get }
}
