import Basics
import Platform
import SourceModel
import StoryIndex

/// What `fix` would do in one workspace.
package struct FixPlan {
  package struct DeadImage {
    package let path: WorkspacePath
    /// The finding that calls it dead.
    package let code: Finding.Code
    /// Our rules called it live at a commit that wrote it, and nothing of its owner needs it now.
    package let isProved: Bool
  }

  package private(set) var renames: [PastRename] = []
  /// In each, every picture takes the place of the next, and the last one goes. See `Shifts`.
  package private(set) var chains: [[WorkspacePath]] = []
  package private(set) var removed: [DeadImage] = []
  /// History does not prove these dead, or git could not bring them back.
  package private(set) var kept: [DeadImage] = []
  package private(set) var unknownCount = 0
  /// What else was left, and why.
  package private(set) var notes: [String] = []

  private let workspace: Analysis

  /// Only what `check` reports is touched, so silences and the settings count.
  package init(in workspace: Analysis, force: Bool) {
    self.workspace = workspace
    let index = workspace.index
    let evidence = workspace.evidence()
    let verdicts = Verdicts(evidence, in: index)
    notes += [evidence.failure].compactMap { $0 }
    unknownCount = workspace.unknownImages(by: verdicts).values.reduce(0, +)
    let reported = Finding.reported(verdicts.applied(to: StoryChecker(index).verdicts, in: index), in: workspace.facts)
    var dead = reported.filter { $0.code == .snapshotOrphan || $0.code == .snapshotStale }
    let deadPaths = Set(dead.map(\.path))
    renames = verdicts.renames.filter { deadPaths.isSuperset(of: $0.moves.map(\.from)) }
    dropRenamesOfUnseenFiles()
    let moving = Set(verdicts.renames.flatMap(\.moves).map(\.from))
    dead.removeAll { moving.contains($0.path) }
    guard !dead.isEmpty else { return }
    if let unsaved = workspace.unsavedFiles.min() {
      notes.append("Nothing is removed while \(unsaved) has unsaved changes. Save it first.")
      return
    }
    sort(dead, verdicts: verdicts, force: force)
  }

  private mutating func sort(_ dead: [Finding], verdicts: Verdicts, force: Bool) {
    let index = workspace.index
    let deadPaths = Set(dead.map(\.path))
    let blocked = verdicts.blocked.filter { deadPaths.contains($0.key) }
    let occupants = Shifts.occupants(for: blocked, in: index)
    let restorable = committedFiles(among: deadPaths.flatMap(workspace.files(ofImage:)) + occupants)
    let histories = blocked.isEmpty ? [:] : workspace.histories(ofOwned: occupants)
    let shifts = Shifts(blocked, occupants: histories, rewritten: occupants.subtracting(restorable), in: index)
    chains = shifts.chains.filter { $0.allSatisfy(restorable.contains) }
    var handled = Set(chains.joined())
    for finding in dead where handled.insert(finding.path).inserted {
      let path = finding.path
      let isSuperseded = shifts.superseded.contains(path)
      if blocked[path] != nil, !isSuperseded {
        notes.append(
          "\(path) is left: its story lives on, but other images have shifted too. Move them by hand, or record again.")
        continue
      }
      let image = DeadImage(
        path: path, code: finding.code, isProved: isSuperseded || verdicts.provedDead.contains(path))
      let isSafe = image.isProved && workspace.files(ofImage: path).allSatisfy(restorable.contains)
      if force || isSafe { removed.append(image) } else { kept.append(image) }
    }
  }

  private mutating func committedFiles(among paths: [WorkspacePath]) -> Set<WorkspacePath> {
    guard let folder = workspace.folder, folder.isTrusted else { return [] }
    do {
      return try Git(in: folder.root).committedFiles(among: paths)
    } catch {
      if !notes.contains(error.message) { notes.append(error.message) }
      return []
    }
  }

  private mutating func dropRenamesOfUnseenFiles() {
    guard !renames.isEmpty else { return }
    do {
      let unseen = try UnseenFiles(in: workspace)
      let obstructions = renames.map { unseen.obstruction(of: $0.moves) }
      for case (let rename, let obstruction?) in zip(renames, obstructions) {
        notes.append("The images of \(rename.title) are not moved: \(obstruction.description).")
      }
      renames = zip(renames, obstructions).filter { $1 == nil }.map(\.0)
    } catch {
      notes.append(error.message)
      renames = []
    }
  }

  /// The pictures that go to the place of another.
  package var shifts: [ChangeSet.Move] { chains.flatMap { zip($0, $0.dropFirst()).map(ChangeSet.Move.init) } }

  package func changes() throws(ChangeRefusal) -> ChangeSet {
    var changes = workspace.changes(moving: renames, removing: removed)
    for shift in shifts {
      let source = workspace.absolute(shift.from)
      guard let replaced = try? FileSystem.read(workspace.absolute(shift.to)), let stamp = FileSystem.stamp(of: source)
      else {
        throw ChangeRefusal("\(shift.from) or \(shift.to) cannot be read; fix it.")
      }
      changes.replacements.append(
        ChangeSet.Replacement(
          path: shift.to, source: source, recordedAt: stamp.modified, replaced: fingerprint(replaced.bytes)))
    }
    changes.removals += chains.compactMap(\.first)
    return changes
  }
}
