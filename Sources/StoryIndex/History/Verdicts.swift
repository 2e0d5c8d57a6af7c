import Basics
import SourceModel

/// What evidence beyond today's names says of the images without an owner.
///
/// Not finding an owner proves nothing: our rules may never have understood the image. So one counts as proved dead only
/// if they called it live at a commit that wrote it.
package struct Verdicts {
  /// The images that may be removed.
  package private(set) var provedDead: Set<WorkspacePath> = []
  package private(set) var renames: [PastRename] = []
  /// The images whose owners live on, each with the name that it should have, and that another image has.
  package private(set) var blocked: [WorkspacePath: WorkspacePath] = [:]
  /// Orphans that a source outside the index may own.
  package private(set) var withdrawn: Set<WorkspacePath> = []
  /// By image, in place of what today's names say.
  private var findings: [WorkspacePath: Finding] = [:]

  package init() {}

  package init(_ evidence: ImageEvidence, in index: StoryIndex) {
    let unowned = index.unownedImages
    let accused = Set(unowned.flatMap(\.accused))
    let excused = Self.imagesWithUnreadOwners(among: unowned, evidence, in: index)
    withdrawn = accused.intersection(excused)
    let judge = ImageJudge(index)
    var candidates: [(rename: PastRename, owners: [(then: CodeUnit, now: Owner)])] = []
    for image in unowned.flatMap({ $0.accused + $0.unknown }) where !excused.contains(image) {
      guard let history = evidence.histories[image] else { continue }
      if let story = index.stories(showing: image).first {
        // A stale image is better than none.
        if story.snapshots.contains(where: { !$0.isStale }) { provedDead.insert(image) }
        continue
      }
      guard !judge.mayHaveUnseenOwner(image) else { continue }
      let ruling = judge.ruling(on: history)
      let isAccused = accused.contains(image)
      guard isAccused || judge.spellsLostName(image, with: history, ruling: ruling) else { continue }
      switch ruling {
      case .ownerIsGone(let unit):
        provedDead.insert(image)
        if !isAccused {
          findings[image] = Finding(
            orphan: image, because: "\(unit.title) was deleted from \(unit.path)", advice: Self.removal)
        }
      case .switchedOff(let unit):
        findings[image] = Finding(disabled: image, because: "\(unit.title) is still in \(unit.path), but does not run")
      case .belongs(let path, let owners) where path == image:
        guard isAccused, owners.allSatisfy({ judge.hasImages($0.now) }) else { continue }
        if judge.wasDropped(image, by: history) { provedDead.insert(image) }
      case .belongs(let path, let owners):
        guard let rename = PastRename(ChangeSet.Move(from: image, to: path), of: owners, in: index) else { continue }
        if index.firstClash(among: rename.moves) == nil {
          candidates.append((rename, owners))
        } else if judge.isLinked(path, to: owners) {
          blocked[image] = path
          if !isAccused {
            findings[image] = Finding(orphan: image, because: "\(rename.title) reads \(path) now", advice: Self.removal)
          }
        }
      case .unclear:
        break
      }
    }
    confirm(candidates, in: index)
  }

  private static let removal = "`stories-lsp fix` removes it."

  private static func imagesWithUnreadOwners(
    among unowned: [UnownedImages], _ evidence: ImageEvidence, in index: StoryIndex
  ) -> Set<WorkspacePath> {
    guard !evidence.unreadSources.isEmpty else { return evidence.ofUnreadClasses }
    let whole = index.supposing(sources: evidence.unreadSources)
    // Another reason means that one of those sources has something to do with the image.
    let accused = whole.unownedImages.flatMap(\.accused)
    let stillAccused = Set(accused.filter { whole.orphanReason(of: $0) == index.orphanReason(of: $0) })
    let owned = unowned.flatMap(\.unknown).filter { !whole.stories(showing: $0).isEmpty }
    return evidence.ofUnreadClasses.union(owned).union(unowned.flatMap(\.accused).filter { !stillAccused.contains($0) })
  }

  /// A move counts only if it is the one way to its name, and linking then gives the image to those very owners.
  private mutating func confirm(
    _ candidates: [(rename: PastRename, owners: [(then: CodeUnit, now: Owner)])], in index: StoryIndex
  ) {
    let byDestination = candidates.grouped { $0.rename.moves[0].to.text.diskKey }
    let single = candidates.filter { byDestination[$0.rename.moves[0].to.text.diskKey]?.count == 1 }
    guard !single.isEmpty else { return }
    let judge = ImageJudge(index.supposing(single.flatMap(\.rename.moves)))
    let confirmed = single.filter { judge.isLinked($0.rename.moves[0].to, to: $0.owners) }
    renames = PastRename.merging(confirmed.map(\.rename))
    for rename in renames {
      for move in rename.moves {
        findings[move.from] = Finding(
          orphan: move.from, because: "`\(rename.oldName)` was renamed to \(rename.title)",
          advice: "`stories-lsp fix` moves it.")
      }
    }
  }

  // MARK: Findings

  /// The images of which this says something else than today's names do.
  package var overruled: Set<WorkspacePath> { withdrawn.union(findings.keys) }

  /// The findings with these verdicts in place of those that they overrule. The index may have changed since.
  package func applied(to byNames: [Finding], in index: StoryIndex) -> [Finding] {
    let overruled = overruled
    guard !overruled.isEmpty else { return byNames }
    var byPlace: [WorkspacePath: [TextRange: PastRename]] = [:]
    for rename in renames {
      for place in rename.missingAt { byPlace[place.path, default: [:]][place.selection] = rename }
    }
    let others = byNames.filter { !overruled.contains($0.path) || $0.code == .snapshotCorrupt }.map { finding in
      guard finding.code == .snapshotMissing, let rename = byPlace[finding.path]?[finding.range] else { return finding }
      var explained = finding
      explained.message +=
        " Or, since it was renamed from `\(rename.oldName)`, let `stories-lsp fix` move \(counted(rename.moves.count, "image"))."
      return explained
    }
    let images = index.facts.images.paths
    return others + findings.values.filter { images.contains($0.path) && index.stories(showing: $0.path).isEmpty }
  }
}
