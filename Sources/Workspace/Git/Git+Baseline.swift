import Basics

// What the work tree is held against.
extension Git {
  /// A revision, or for `main...` the commit at which `HEAD` left `main`.
  func baseline(_ text: String) throws(GitFailure) -> Revision {
    // A hook also runs before the first commit.
    if text == "HEAD" { return try lastCommit() }
    let ends = try range(base: text, head: nil)
    if let head = ends.head, try head.id != lastCommit().id {
      throw GitFailure("`\(text)` ends at \(head.name), but it is the work tree that is checked. Leave out that end.")
    }
    return ends.base
  }

  /// The new path of each tracked file that was renamed, by its old one.
  func renames(since base: Revision) throws(GitFailure) -> [WorkspacePath: WorkspacePath] {
    let options = ["-z", "--name-status", "--relative", "--find-renames", "--diff-filter=R"]
    let listed = try fields(of: ["diff-index"] + options + [base.id, "--"])
    var newPaths: [WorkspacePath: WorkspacePath] = [:]
    // Each rename is three fields: a score, the old path and the new one.
    for last in stride(from: 2, to: listed.count, by: 3) {
      newPaths[WorkspacePath(listed[last - 1])] = WorkspacePath(listed[last])
    }
    return newPaths
  }
}
