import Basics
import Platform

/// A file that may differ between two states. One that was only touched in the work tree is listed too.
struct ChangedPath: Sendable {
  let path: WorkspacePath
  /// Nil where there is no regular file.
  let before: StoredFile?
  let after: StoredFile?
  var isSubmodule = false
}

/// The kinds of entry in a git tree.
enum GitMode: String {
  case file = "100644"
  case program = "100755"
  case link = "120000"
  case submodule = "160000"

  var isFile: Bool { self == .file || self == .program }
}

extension Git {
  private static let diffOptions = ["-z", "--raw", "--relative", "--no-renames", "--ignore-submodules=untracked"]

  /// Those under the workspace's folder. For the work tree, that includes the files that git does not track yet.
  func changedPaths(in range: RevisionRange) throws(GitFailure) -> [ChangedPath] {
    if let head = range.head {
      return changes(in: try fields(of: ["diff-tree", "-r"] + Self.diffOptions + [range.base.id, head.id, "--"]))
    }
    let tracked = try trackedChanges(since: range.base)
    let known = Set(tracked.map(\.path))
    let untracked = try fields(of: ["ls-files", "-z", "--others", "--exclude-standard"]).map { WorkspacePath($0) }
    let added = untracked.filter { !known.contains($0) }.map { ChangedPath(path: $0, before: nil, after: nil) }
    // The disk has the last word: git calls a file deleted that has only left its index.
    return (tracked + added).map { change in
      let location = root.appendingPath(change.path)
      let after = FileSystem.stamp(of: location)?.type == .file ? StoredFile.disk(location) : nil
      return ChangedPath(path: change.path, before: change.before, after: after, isSubmodule: change.isSubmodule)
    }
  }

  /// Only their `before` can be read: git has not stored what the work tree holds.
  private func trackedChanges(since base: Revision) throws(GitFailure) -> [ChangedPath] {
    changes(in: try fields(of: ["diff-index"] + Self.diffOptions + [base.id, "--"]))
  }

  /// Each change is two fields: `:OLDMODE NEWMODE OLDID NEWID STATUS`, and the path.
  private func changes(in fields: [String]) -> [ChangedPath] {
    stride(from: 1, to: fields.count, by: 2).compactMap { index in
      let words = String(fields[index - 1].dropFirst()).pieces(" ")
      guard words.count >= 4 else { return nil }
      let oldMode = GitMode(rawValue: words[0])
      let newMode = GitMode(rawValue: words[1])
      return ChangedPath(
        path: WorkspacePath(fields[index]),
        before: oldMode?.isFile == true ? .blob(words[2], repository: root) : nil,
        after: newMode?.isFile == true ? .blob(words[3], repository: root) : nil,
        isSubmodule: oldMode == .submodule || newMode == .submodule)
    }
  }
}
