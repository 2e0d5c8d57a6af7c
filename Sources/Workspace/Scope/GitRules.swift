import Basics

/// What Git ignores in one folder.
struct GitRules {
  /// Nil outside any checkout, where the `.gitignore` files of the workspace count alone.
  let checkout: Checkout?
  private var patterns: IgnoreRules?
  /// A pattern matches this folder or one above, so that only tracked files count in it.
  private(set) var isFolderMatched = false

  /// The rules where a checkout starts.
  init(_ checkout: Checkout? = nil) {
    self.checkout = checkout
    patterns = checkout?.outerRules
  }

  mutating func add(gitignore bytes: [UInt8], in folder: WorkspacePath) {
    let ignoresCase = checkout?.ignoresCase ?? false
    patterns = IgnoreRules(gitignore: bytes, folder: pathFromTop(folder), ignoresCase: ignoresCase, outer: patterns)
  }

  /// The rules inside one of this folder's folders. Nil if all of that is ignored.
  func entering(_ path: WorkspacePath, name: String) -> GitRules? {
    guard matches(path, name: name, isFolder: true) else { return self }
    guard checkout?.tracks(path) == true else { return nil }
    var inner = self
    inner.isFolderMatched = true
    return inner
  }

  func ignores(file path: WorkspacePath, name: String) -> Bool {
    matches(path, name: name, isFolder: false) && checkout?.tracks(path) != true
  }

  /// Whether a pattern matches the path, which may be tracked all the same.
  func matches(_ path: WorkspacePath, name: String, isFolder: Bool) -> Bool {
    isFolderMatched || patterns?.matches(pathFromTop(path), name: name, isFolder: isFolder) == true
  }

  private func pathFromTop(_ path: WorkspacePath) -> WorkspacePath { checkout?.pathFromTop(path) ?? path }
}
