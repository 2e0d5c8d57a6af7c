import Basics
import Platform
import SourceModel

/// Writes all of a `ChangeSet`, or none of it. After a kill at any point, the journal has what `undoInterrupted` needs.
package struct ChangeWriter {
  /// A journal's entry, with the state in which its file was found.
  private struct Prepared {
    let entry: Journal.Entry
    let stamp: Stamp?
  }

  let folder: DiskFolder
  let journal: Journal
  /// Called before each step that touches the disk, so that a test can fail there.
  var willStep: () throws -> Void = {}

  package init(in folder: DiskFolder) {
    self.folder = folder
    journal = Journal(in: folder)
  }

  package func write(_ changes: ChangeSet) throws {
    try exclusively {
      try refuseIfInterrupted()
      journal.clear()
      defer { journal.clear() }
      try place(prepare(changes))
      removeEmptyFolders(above: changes.moves.map(\.from) + changes.removals)
    }
  }

  /// Runs `work` with signals blocked, and with other writers locked out.
  func exclusively<Value>(_ work: () throws -> Value) throws -> Value {
    let value = try Signals.held { try FileSystem.holding(folder: folder.root, work) }
    guard let value else {
      throw ChangeRefusal("Another stories-lsp is changing files in \(folder.root); try again when it is done.")
    }
    return value
  }

  /// One step on the disk. A failure is told with the path.
  func step(on path: WorkspacePath, _ work: () throws -> Void) throws(StepFailure) {
    do {
      try willStep()
      try work()
    } catch {
      throw StepFailure(path: path, cause: "\(error)")
    }
  }

  // MARK: Before any file changes

  private func prepare(_ changes: ChangeSet) throws -> [Prepared] {
    do throws(StepFailure) {
      try step(on: Journal.path) { try journal.begin() }
      var prepared: [Prepared] = []
      for (number, swap) in FileSwap.all(in: changes).enumerated() {
        try step(on: swap.path) { prepared.append(try copyToJournal(swap, number: number)) }
      }
      let edited = Set(changes.texts.map(\.path))
      for move in changes.moves where !edited.contains(move.from) {
        try step(on: move.to) { prepared.append(try check(move, number: prepared.count)) }
      }
      try step(on: Journal.path) { try journal.writeList(prepared.map(\.entry)) }
      return prepared
    } catch {
      try? journal.removeList()
      throw ChangeRefusal("\(error.sentence) No file was changed.")
    }
  }

  private func copyToJournal(_ swap: FileSwap, number: Int) throws -> Prepared {
    try checkPlace(of: swap.path)
    let destination = folder.absolute(swap.path)
    let old = FileSystem.stamp(of: destination) == nil ? nil : try FileSystem.read(destination)
    let new = try swap.newBytes(replacing: old?.bytes, in: folder)
    let entry = Journal.Entry(
      number: number, path: swap.path, before: old.map { fingerprint($0.bytes) }, after: new.map { fingerprint($0) })
    if let old { try FileSystem.createSynced(old.bytes, at: journal.oldCopy(of: entry), like: destination) }
    if let new { try FileSystem.createSynced(new, at: journal.newCopy(of: entry), like: folder.absolute(swap.model)) }
    if case .replacement(let replacement) = swap {
      // A later run's image is then newer than this one, whenever each is accepted.
      FileSystem.setModificationTime(of: journal.newCopy(of: entry), to: replacement.recordedAt)
      if let old, let backup = replacement.backup { try keep(old.bytes, as: backup) }
    }
    return Prepared(entry: entry, stamp: old?.stamp)
  }

  /// A backup is no part of the change, and stays if that is undone.
  private func keep(_ bytes: [UInt8], as backup: WorkspacePath) throws {
    try checkPlace(of: backup)
    let location = folder.absolute(backup)
    if FileSystem.stamp(of: location) != nil {
      guard try FileSystem.read(location).bytes == bytes else { throw Obstacle("\(backup) is in the way") }
      return
    }
    try FileSystem.makeIgnoredFolder(folder.absolute(Backups.folder))
    try FileSystem.makeFolder(location.parentFolder)
    let draft = journal.location.appendingPath(Journal.draftName)
    try FileSystem.createSynced(bytes, at: draft)
    try put(draft, at: location)
    try FileSystem.syncFolder(location.parentFolder)
  }

  private func check(_ move: ChangeSet.Move, number: Int) throws -> Prepared {
    try checkPlace(of: move.from)
    try checkPlace(of: move.to)
    guard folder.stamp(of: move.from)?.type == .file else { throw Obstacle("\(move.from) is gone, or is no file") }
    guard !hasFile(spelt: move.to, ratherThan: move.from) else { throw Obstacle("it exists already") }
    let entry = Journal.Entry(number: number, path: move.to, before: nil, after: nil, movedFrom: move.from)
    return Prepared(entry: entry, stamp: folder.stamp(of: move.to))
  }

  /// On a Mac, a file answers to its name in any case. Only its folder's list tells two such names apart.
  func hasFile(spelt path: WorkspacePath, ratherThan other: WorkspacePath) -> Bool {
    guard path.text.diskKey == other.text.diskKey else { return folder.stamp(of: path) != nil }
    return folder.readableEntries(of: path.parentFolder).contains { $0.name == path.fileName }
  }

  /// A change stays among the workspace's own plain files, whatever a plan or a forged journal says. This is asked
  /// again at each step, since an earlier step or another program may have changed the way there.
  func checkPlace(of path: WorkspacePath) throws(Obstacle) {
    let isPlain = !path.isRoot && !path.text.hasPrefix("/") && path.normalizedPath == path
    guard isPlain, !path.names.contains(".."), !path.names.contains(where: { $0.diskKey == ".git" }) else {
      throw Obstacle("it is not a file of the workspace")
    }
    for parent in path.ancestors where !parent.isRoot && folder.stamp(of: parent)?.type == .link {
      throw Obstacle("\(parent) is a symbolic link")
    }
    if let type = folder.stamp(of: path)?.type, type != .file { throw Obstacle("it is no plain file") }
  }

  // MARK: Changing them

  private func place(_ prepared: [Prepared]) throws {
    var placed: [Journal.Entry] = []
    do throws(StepFailure) {
      for item in prepared {
        try step(on: item.entry.path) { try place(item) }
        placed.append(item.entry)
      }
      try finish(placed)
    } catch {
      throw ChangeRefusal("\(error.sentence) \(rollBack(placed))")
    }
  }

  private func place(_ item: Prepared) throws {
    try checkPlace(of: item.entry.path)
    let destination = folder.absolute(item.entry.path)
    guard FileSystem.stamp(of: destination) == item.stamp else { throw Obstacle("it has just been changed") }
    if let source = item.entry.movedFrom { return try move(source, to: item.entry.path) }
    try put(item.entry.after == nil ? nil : journal.newCopy(of: item.entry), at: destination)
  }

  func move(_ source: WorkspacePath, to destination: WorkspacePath) throws {
    try checkPlace(of: source)
    try checkPlace(of: destination)
    guard !hasFile(spelt: destination, ratherThan: source) else { throw Obstacle("\(destination) exists already") }
    try FileSystem.makeFolder(folder.absolute(destination).parentFolder)
    try FileSystem.move(folder.absolute(source), to: folder.absolute(destination))
  }

  /// The system refuses to remove a folder that holds anything.
  private func removeEmptyFolders(above paths: [WorkspacePath]) {
    let folders = Set(paths.flatMap(\.ancestors)).filter { !$0.isRoot }
    for path in folders.sorted(by: >) where folder.stamp(of: path)?.type == .folder {
      FileSystem.remove(folder.absolute(path))
    }
  }

  /// Nil removes the file.
  func put(_ copy: AbsolutePath?, at destination: AbsolutePath) throws(SystemError) {
    guard let copy else { return try FileSystem.removeFile(destination) }
    try FileSystem.makeFolder(destination.parentFolder)
    do {
      try FileSystem.move(copy, to: destination)
    } catch {
      guard error.isAcrossDisks else { throw error }
      try FileSystem.write(FileSystem.read(copy).bytes, to: destination)
    }
  }

  /// Makes sure of the files, and then gives up the way back.
  func finish(_ entries: [Journal.Entry]) throws(StepFailure) {
    for parent in entries.map(\.path.parentFolder).uniqued() where folder.stamp(of: parent) != nil {
      try step(on: parent) { try FileSystem.syncFolder(folder.absolute(parent)) }
    }
    try step(on: Journal.listPath) { try journal.removeList() }
  }

  /// Returns a sentence on the state of the files.
  private func rollBack(_ placed: [Journal.Entry]) -> String {
    do {
      try restore(placed)
      return "No file was changed."
    } catch {
      return "The change is half made, since putting files back failed too: \(error.sentence) "
        + "Nothing is lost. Fix it, then run `\(Self.recoveryCommand)`."
    }
  }
}

/// Why one file cannot be changed, in words that fit after its name.
struct Obstacle: Error, CustomStringConvertible {
  let description: String

  init(_ description: String) { self.description = description }
}

struct StepFailure: Error {
  let path: WorkspacePath
  let cause: String

  var sentence: String { "\(path.isRoot ? "The folder" : path.text) could not be written: \(cause)." }
}
