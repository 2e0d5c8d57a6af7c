import Basics

/// One commit's change to one file.
struct LoggedChange {
  let commit: String
  /// Nil for the first commit, and for the oldest of a shallow clone.
  let parent: String?
  /// Of the commit, such as `2026-05-04`.
  let day: String
  let path: WorkspacePath
  let before: Blob?
  let after: Blob?

  /// The whole commit.
  var range: RevisionRange? {
    parent.map { RevisionRange(base: Revision(id: $0, name: $0), head: Revision(id: commit, name: commit)) }
  }
}

extension Git {
  /// With more paths than this, a command line could grow too long, and git is faster without them.
  private static let mostPaths = 500

  /// The changes to these files and folders, the newest first. Without `onEveryBranch`, those that a merge dropped are
  /// left out, and a merge counts for the files that are as in none of its parents.
  func log(of paths: [WorkspacePath], upTo commit: String = "HEAD", onEveryBranch: Bool = true) throws(GitFailure)
    -> [LoggedChange]
  {
    let options =
      [onEveryBranch ? "--full-history" : "-c"] + [
        "--date-order", "--no-renames", "--no-follow", "--raw", "--root", "--no-abbrev", "--relative",
        "-z",
        "--no-show-signature", "--no-color", "--ignore-submodules=none", "--format=%cs %H %P",
      ]
    let pathspec = paths.count > Self.mostPaths ? ["."] : paths.map { $0.text.nonEmpty ?? "." }
    var fields = try fields(of: ["log"] + options + [commit, "--"] + pathspec)[...]
    var heading: [String] = []
    var changes: [LoggedChange] = []
    // For a merge, git ignores `--relative`.
    let prefix = fields.contains { $0.hasPrefix("::") } ? try self.prefix() : ""
    // A commit's line is followed by two fields for each change: `:OLDMODE NEWMODE OLDID NEWID STATUS`, and the path.
    while let field = fields.popFirst()?.trimmed {
      guard let description = field.withoutPrefix(":") else {
        heading = field.pieces(" ")
        continue
      }
      guard let name = fields.popFirst(), let commit = heading[safe: 1],
        let record = DiffRecord(
          description, path: description.hasPrefix(":") ? name.withoutPrefix(prefix) ?? name : name)
      else { continue }
      changes.append(
        LoggedChange(
          commit: commit, parent: heading[safe: 2], day: heading[0], path: record.path,
          before: record.old.blob(in: root),
          after: record.new.blob(in: root)))
    }
    return changes
  }

  /// `time` is in ISO 8601.
  package func filesCommitted(after time: String, among paths: [WorkspacePath]) throws(GitFailure) -> Set<WorkspacePath>
  {
    let options = [
      "--since=" + time, "--name-only", "--no-renames", "--relative", "-z", "--no-show-signature", "--format=",
    ]
    return Set(try fields(of: ["log"] + options + ["HEAD", "--"]).map { WorkspacePath($0.trimmed) }).intersection(paths)
  }

  /// When each file last changed. The oldest commit of a shallow clone only seems to change everything.
  package func lastDays(of paths: [WorkspacePath]) throws(GitFailure) -> [WorkspacePath: String] {
    guard !paths.isEmpty else { return [:] }
    let isShallow = try isShallow()
    let changes = try log(of: paths, onEveryBranch: false).filter { $0.parent != nil || !isShallow }
    return Dictionary(changes.map { ($0.path, $0.day) }) { newest, _ in newest }
  }
}
