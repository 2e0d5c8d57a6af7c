import Basics
import Platform

/// A file that may differ between two states. One that was only touched in the work tree is listed too.
struct ChangedPath: Sendable {
  var path: WorkspacePath
  /// Nil where there is no regular file.
  var before: Blob?
  var after: StoredFile?
  /// A sparse checkout leaves it out of the work tree, so `after` is what the index has.
  var isLeftOut = false
}

/// What differs between two states, in submodules too.
struct TreeChanges: Sendable {
  struct UnreadSubmodule {
    let path: WorkspacePath
    /// One or more sentences, with the way out.
    let reason: String
    /// It is no part of the newer state.
    let isRemoved: Bool
  }

  var files: [ChangedPath] = []
  /// Those that have changed, and whose files cannot be listed.
  var unreadSubmodules: [UnreadSubmodule] = []
  /// The symbolic links that lead elsewhere now.
  var redirectedLinks: [WorkspacePath] = []

  fileprivate mutating func add(_ inner: TreeChanges, under folder: WorkspacePath) {
    for var file in inner.files {
      file.path = folder.appendingPath(file.path)
      files.append(file)
    }
    redirectedLinks += inner.redirectedLinks.map(folder.appendingPath)
    unreadSubmodules += inner.unreadSubmodules.map {
      UnreadSubmodule(path: folder.appendingPath($0.path), reason: $0.reason, isRemoved: $0.isRemoved)
    }
  }

  /// Where a folder has become a submodule or the reverse, each file is both removed and added.
  fileprivate mutating func joinTwins() {
    let groups = files.grouped(by: \.path)
    guard groups.count < files.count else { return }
    files = groups.sorted { $0.key < $1.key }.map { path, twins in
      ChangedPath(path: path, before: twins.compactMap(\.before).first, after: twins.compactMap(\.after).first)
    }
  }
}

/// The kinds of entry in a git tree.
enum GitMode: String {
  case file = "100644"
  case program = "100755"
  case link = "120000"
  case submodule = "160000"

  var isFile: Bool { self == .file || self == .program }
}

/// One line of git's raw diff.
struct DiffRecord {
  struct Side {
    /// Nil where nothing is.
    let mode: GitMode?
    /// All zeros for what git has not stored.
    let id: String

    func blob(in repository: AbsolutePath) -> Blob? {
      mode?.isFile == true && id.contains { $0 != "0" } ? Blob(id: id, repository: repository) : nil
    }
  }

  let path: WorkspacePath
  let old: Side
  let new: Side

  /// `description` is `OLDMODE NEWMODE OLDID NEWID STATUS`. A merge has a colon, a mode and an id more for each further
  /// parent, which are passed over.
  init?(_ description: String, path: String) {
    let furtherParents = description.prefix { $0 == ":" }.count
    let words = String(description.dropFirst(furtherParents)).pieces(" ")
    let sides = furtherParents + 2
    guard words.count >= 2 * sides else { return nil }
    self.path = WorkspacePath(path)
    old = Side(mode: GitMode(rawValue: words[0]), id: words[sides])
    new = Side(mode: GitMode(rawValue: words[sides - 1]), id: words[2 * sides - 1])
  }
}

extension Git {
  /// Those under the workspace's folder. For the work tree, that includes the files that git does not track yet.
  func changes(in range: RevisionRange) throws(GitFailure) -> TreeChanges {
    let records = try records(in: range)
    var changes = TreeChanges()
    changes.files = records.map { record in
      ChangedPath(
        path: record.path, before: record.old.blob(in: root), after: record.new.blob(in: root).map(StoredFile.blob))
    }
    if range.head == nil {
      changes.files = try comparedWithDisk(changes.files + unwatchedImages(besides: Set(records.map(\.path))))
    }
    changes.redirectedLinks = records.filter { $0.old.mode == .link && $0.new.mode == .link }.map(\.path)
    for record in records where record.old.mode == .submodule || record.new.mode == .submodule {
      do {
        changes.add(try self.changes(inSubmodule: record, toWorkTree: range.head == nil), under: record.path)
      } catch {
        let isRemoved = record.new.mode != .submodule
        let unread = TreeChanges.UnreadSubmodule(path: record.path, reason: error.message, isRemoved: isRemoved)
        changes.unreadSubmodules.append(unread)
      }
    }
    changes.joinTwins()
    return changes
  }

  private func records(in range: RevisionRange) throws(GitFailure) -> [DiffRecord] {
    // The last option overrides a `.gitmodules` that asks git not to look.
    let options = ["-z", "--raw", "--relative", "--no-renames", "--ignore-submodules=none"]
    let command = range.head.map { ["diff-tree", "-r"] + options + [range.base.id, $0.id] }
    let fields = try fields(of: (command ?? ["diff-index"] + options + [range.base.id]) + ["--"])
    // Each change is two fields: a colon with its description, and the path.
    return stride(from: 1, to: fields.count, by: 2).compactMap {
      DiffRecord(String(fields[$0 - 1].dropFirst()), path: fields[$0])
    }
  }

  /// The images on the disk that git is told not to look at, by `--assume-unchanged` or `--skip-worktree`.
  private func unwatchedImages(besides listed: Set<WorkspacePath>) throws(GitFailure) -> [ChangedPath] {
    // Each is `TAG MODE ID STAGE`, a tab and the path. An ordinary file's tag is `H`.
    try fields(of: ["ls-files", "-z", "-v", "--stage"]).compactMap { field in
      guard !field.hasPrefix("H "), let (description, name) = field.cut(atFirst: "\t") else { return nil }
      let path = WorkspacePath(name)
      let words = description.pieces(" ")
      guard words.count == 4, isImageName(path.fileName), !listed.contains(path) else { return nil }
      guard FileSystem.stamp(of: root.appendingPath(path))?.type == .file else { return nil }
      return ChangedPath(path: path, before: Blob(id: words[2], repository: root))
    }
  }

  /// The disk has the last word: git calls a file deleted that has only left its index, and keeps a name's old case.
  private func comparedWithDisk(_ tracked: [ChangedPath]) throws(GitFailure) -> [ChangedPath] {
    let known = Set(tracked.map(\.path))
    let untracked = try fields(of: ["ls-files", "-z", "--others", "--exclude-standard"]).map { WorkspacePath($0) }
    let listed = known.union(untracked)
    var disk = DiskSpelling(DiskFolder(root))
    return (tracked + untracked.filter { !known.contains($0) }.map { ChangedPath(path: $0) }).map { change in
      var change = change
      let spelt = disk.spelling(of: change.path)
      if let spelt, spelt == change.path || !listed.contains(spelt) {
        change.path = spelt
        let location = root.appendingPath(spelt)
        change.after = FileSystem.stamp(of: location)?.type == .file ? .disk(location) : nil
      } else {
        change.isLeftOut = change.after != nil
      }
      return change
    }
  }

  private func changes(inSubmodule record: DiffRecord, toWorkTree: Bool) throws(GitFailure) -> TreeChanges {
    guard let inner = submodule(at: record.path) else {
      let advice = record.new.mode == .submodule ? "; run `git submodule update --init`" : " any more"
      throw GitFailure("It is not checked out\(advice).")
    }
    func revision(_ side: DiffRecord.Side) throws(GitFailure) -> Revision {
      guard side.mode == .submodule else { return try inner.emptyTree() }
      if let found = try? inner.revision(side.id) { return found }
      throw GitFailure("It lacks the commit \(side.id); run `git fetch origin \(side.id)` in it.")
    }

    let head = toWorkTree && record.new.mode == .submodule ? nil : try revision(record.new)
    return try inner.changes(in: RevisionRange(base: try revision(record.old), head: head))
  }
}
