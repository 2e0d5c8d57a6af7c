import Basics
import Platform
import SourceModel
import StoryIndex

// Going back from a change that was cut short.
extension ChangeWriter {
  static let recoveryCommand = "stories-lsp recover --write"
  private static let interruptionAdvice =
    "A change was interrupted, and may be half made. Run `\(recoveryCommand)` to put its files back."

  /// What stands in the way of any change, if anything does.
  var interruption: String? {
    do {
      return try journal.readList() == nil ? nil : Self.interruptionAdvice
    } catch {
      return error.message
    }
  }

  /// A plan that is made from half-changed files would be wrong.
  package func refuseIfInterrupted() throws {
    if let interruption { throw ChangeRefusal(interruption) }
  }

  /// The files that `undoInterrupted` would put back. Nil if no change was interrupted.
  package func interruptedFiles() throws -> [WorkspacePath]? {
    try journal.readList().map { try changed(among: $0).map(\.path) }
  }

  /// Returns the files that it put back, or nil if no change was interrupted.
  package func undoInterrupted() throws -> [WorkspacePath]? {
    try exclusively { () -> [WorkspacePath]? in
      defer { journal.clear() }
      guard let entries = try journal.readList() else { return nil }
      let changed = try changed(among: entries)
      do throws(StepFailure) {
        try restore(changed)
      } catch {
        throw ChangeRefusal("\(error.sentence) Nothing is lost. Fix it, then run `\(Self.recoveryCommand)`.")
      }
      return changed.map(\.path)
    }
  }

  /// In reverse, so that a new file goes only when what was moved into it is back.
  func restore(_ entries: [Journal.Entry]) throws(StepFailure) {
    for entry in entries.reversed() {
      try step(on: entry.path) {
        try checkPlace(of: entry.path)
        if let source = entry.movedFrom { return try move(entry.path, to: source) }
        try put(entry.before == nil ? nil : journal.oldCopy(of: entry), at: folder.absolute(entry.path))
      }
    }
    try finish(entries)
  }

  /// The entries whose files are in their new state. Throws if someone has worked on one of the files since, because
  /// undoing only the others could lose what the change moved between them.
  private func changed(among entries: [Journal.Entry]) throws -> [Journal.Entry] {
    var changed: [Journal.Entry] = []
    for entry in entries {
      let state: String?
      do {
        try checkPlace(of: entry.path)
        if let source = entry.movedFrom {
          try checkPlace(of: source)
          try checkSidecar(movedTo: entry.path)
          let isMoved =
            hasFile(spelt: entry.path, ratherThan: source) && !hasFile(spelt: source, ratherThan: entry.path)
          if isMoved { changed.append(entry) }
          continue
        }
        state = try fingerprintOfFile(at: folder.absolute(entry.path))
        if state != entry.before { try checkOldCopy(of: entry) }
      } catch {
        throw refusal(because: "\(entry.path) cannot be put back: \(error)", entries: entries)
      }
      if state == entry.before { continue }
      guard state == entry.after else {
        throw refusal(because: "\(entry.path) has been changed since", entries: entries)
      }
      changed.append(entry)
    }
    if let hidden = ignoredFile(among: changed) {
      throw refusal(because: "git ignores \(hidden), and it may not be meant to be seen", entries: entries)
    }
    return changed
  }

  /// Outside the folders of snapshots, no change moves a file that git ignores.
  private func ignoredFile(among entries: [Journal.Entry]) -> String? {
    let moved = entries.filter { entry in
      entry.movedFrom.map { !SnapshotRoot.contains($0) || !SnapshotRoot.contains(entry.path) } == true
    }
    guard !moved.isEmpty else { return nil }
    let listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--"]
    let ignored = try? Git(in: folder.root).fields(
      of: listing + moved.map(\.path.parentFolder.text).uniqued().map { $0.nonEmpty ?? "." })
    return ignored?.first(where: Set(moved.map(\.path.text)).contains)
  }

  private func checkOldCopy(of entry: Journal.Entry) throws {
    guard entry.before != nil, try fingerprintOfFile(at: journal.oldCopy(of: entry)) != entry.before else { return }
    throw Obstacle("the journal's copy of it is missing or damaged")
  }

  /// Among snapshots any JSON may be one. Elsewhere only Emerge's is moved, and a user's own could hold a secret.
  private func checkSidecar(movedTo path: WorkspacePath) throws {
    guard path.fileExtension == "json", !SnapshotRoot.contains(path) else { return }
    guard let file = try? FileSystem.read(folder.absolute(path)), EmergeSidecar(file.bytes) == nil else { return }
    throw Obstacle("it describes no image")
  }

  /// Throws for a symbolic link.
  private func fingerprintOfFile(at path: AbsolutePath) throws(SystemError) -> String? {
    guard FileSystem.stamp(of: path) != nil else { return nil }
    return fingerprint(try FileSystem.read(path).bytes)
  }

  private func refusal(because cause: String, entries: [Journal.Entry]) -> ChangeRefusal {
    var lines = ["A change was interrupted, and is not undone, because \(cause). These are its files:"]
    for entry in entries {
      let copy = journal.oldCopy(of: entry)
      if let source = entry.movedFrom {
        lines.append("  \(entry.path) was \(source)")
      } else if entry.before == nil {
        lines.append("  \(entry.path) did not exist before")
      } else if FileSystem.stamp(of: copy) != nil {
        lines.append("  \(entry.path) was as in \(Journal.path.appendingPath(copy.fileName))")
      }
    }
    lines.append("Take back what you need, then remove \(Journal.path).")
    return ChangeRefusal(lines.joined(separator: "\n"))
  }
}
