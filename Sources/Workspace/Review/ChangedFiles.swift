import Basics
import Platform
import SourceModel
import Threads
import Uses

/// The files of one workspace folder that differ between two states, each with what it can mean for pictures. It touches
/// nothing that the server's loop does.
package struct ChangedFiles: Sendable {
  package let edits: [FileEdit]
  /// Nil where the work tree is the newer state, or is the same as that.
  package let head: Revision?

  /// The operands are those of `git diff`. `open` are the sources that an editor may have changed without saving.
  package init(in revisions: Revisions, base: String?, head: String?, open: [WorkspacePath]) throws(GitFailure) {
    let git = revisions.git
    let range = try git.range(base: base, head: head)
    edits = try Self.edits(in: git.changes(in: range), of: git, open: range.head == nil ? open : [])
    let isCheckedOut = open.isEmpty && range.head.map(git.isCheckedOut) == true
    self.head = isCheckedOut ? nil : range.head
  }

  static func edits(in changes: TreeChanges, of git: Git, open: [WorkspacePath]) throws(GitFailure) -> [FileEdit] {
    var files = changes.files
    let listed = Set(files.map(\.path))
    files += open.filter { !listed.contains($0) }.map {
      ChangedPath(path: $0, after: .disk(git.root.appendingPath($0)))
    }
    let unlisted = Set(files[changes.files.count...].map(\.path))
    let read = files.filter { FileEdit.needsContent(at: $0.path) || $0.after?.blob == nil }
    try Git.prefetch(read.flatMap { [$0.before, $0.after?.blob] }.compactMap { $0 })
    let blobs = Blobs()
    let queue = WorkQueue(smallestBacklog: 1) { (file: ChangedPath) in
      edit(of: file, isSavedAsBefore: unlisted.contains(file.path), root: git.root, blobs: blobs)
    }
    queue.add(files)
    var edits = queue.finish().compactMap { $0 }
    try blobs.checkThatAllWereRead()
    edits += changes.unreadSubmodules.map {
      FileEdit(at: $0.path, untraceableBecause: "this submodule has changed. \($0.reason)")
    }
    edits += changes.redirectedLinks.map {
      FileEdit(at: $0, untraceableBecause: "this symbolic link leads elsewhere now")
    }
    return edits.sorted { $0.path < $1.path }
  }

  /// Nil for a snapshot that has not changed after all.
  private static func edit(of file: ChangedPath, isSavedAsBefore: Bool, root: AbsolutePath, blobs: Blobs) -> FileEdit? {
    if FileEdit.isSnapshot(file.path), file.before == nil || file.after == nil {
      return FileEdit(at: file.path, old: nil, new: nil)
    }
    if let before = file.before, let after = file.after?.blob, !FileEdit.needsContent(at: file.path) {
      return FileEdit(at: file.path, old: Array(before.id.utf8), new: Array(after.id.utf8))
    }
    func bytes(of stored: StoredFile?) throws(SystemError) -> [UInt8]? {
      switch stored {
      case .blob(let blob): try blobs.read(blob, limit: FileSystem.sizeLimit)
      case .disk(let path): FileSystem.stamp(of: path) == nil ? nil : try FileSystem.read(path).bytes
      case nil: nil
      }
    }
    do {
      let new = try bytes(of: file.after)
      let old = isSavedAsBefore ? new : try bytes(of: file.before.map(StoredFile.blob))
      // Git also lists a file that was only touched.
      if old == new, FileEdit.isSnapshot(file.path) { return nil }
      let english = root.appendingPath(file.path.parentFolder.parentFolder).appendingPath("en.lproj")
      return FileEdit(at: file.path, old: old, new: new, hasEnglish: FileSystem.stamp(of: english) != nil)
    } catch {
      return FileEdit(at: file.path, untraceableBecause: "it cannot be read: \(error)")
    }
  }
}

extension Git {
  /// Whether the work tree is exactly this revision, so that its index can answer for it.
  fileprivate func isCheckedOut(_ revision: Revision) -> Bool {
    guard (try? head())?.id == revision.id, let changes = try? changes(in: RevisionRange(base: revision, head: nil))
    else {
      return false
    }
    return changes.files.isEmpty && changes.unreadSubmodules.isEmpty
  }
}
