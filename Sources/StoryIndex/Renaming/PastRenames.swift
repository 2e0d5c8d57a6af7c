import Basics
import SourceModel

/// A story or a test that was renamed without its images.
package struct PastRename {
  /// What it is called now.
  package let title: String
  /// As the source had it, or else as the images spell it.
  package let oldName: String
  package let moves: [ChangeSet.Move]
  package let path: WorkspacePath
  /// Its code.
  package let range: TextRange
  /// Where its missing images are reported: at its name, or at those of the stories that it renders.
  var missingAt: [(path: WorkspacePath, selection: TextRange)] = []

  package func concerns(line: Int, of file: WorkspacePath) -> Bool {
    if file == path, range.start.line <= line, line <= range.end.line { return true }
    return missingAt.contains { $0.path == file && $0.selection.start.line == line }
  }
}

/// Pairs orphans with stories that have no images. It does so only on evidence, and links the result to be sure.
package struct PastRenames {
  package private(set) var all: [PastRename] = []
  /// Orphans whose code lives on, but whose new names are taken, as after names were swapped or numbers shifted.
  package private(set) var entangled: Set<WorkspacePath> = []

  /// `earlier` has what sources held at the last commit, for those that have changed since.
  package init(in index: StoryIndex, earlier: EarlierSources? = nil) {
    // By shape alone, an orphan is paired only with a gap beside it.
    let faults = earlier == nil ? index.faultsOfStories : index.faults
    let orphans = Set(faults.flatMap(\.claim.orphans).map(\.image.path))
    guard !orphans.isEmpty else { return }
    var taken = Set<WorkspacePath>()
    var candidates: [PastRename] = []
    let history = earlier.map { RenamesInHistory(index, earlier: $0) }
    let byHistory = history?.all ?? []
    let accounted = orphans.intersection(byHistory.flatMap(\.moves).map(\.from))
    defer { entangled = accounted.subtracting(all.flatMap(\.moves).map(\.from)) }
    let byShape = RenamesByShape(index).all.filter { rename in
      accounted.isDisjoint(with: rename.moves.map(\.from)) && history?.contradicts(rename) != true
    }
    for rename in byHistory + byShape {
      let sources = rename.moves.map(\.from)
      guard !sources.isEmpty, orphans.isSuperset(of: sources), taken.isDisjoint(with: sources) else { continue }
      guard taken.isDisjoint(with: rename.moves.map(\.to)), index.firstClash(among: rename.moves) == nil else {
        continue
      }
      taken.formUnion(sources + rename.moves.map(\.to))
      candidates.append(rename)
    }
    guard !candidates.isEmpty else { return }
    all = index.whileSupposing(candidates.flatMap(\.moves)) { candidates.compactMap { Self.confirmed($0, by: index) } }
  }

  /// Each image must go to that very story, or be written by that very test.
  private static func confirmed(_ rename: PastRename, by result: StoryIndex) -> PastRename? {
    var confirmed = rename
    for move in rename.moves {
      guard let story = result.stories(showing: move.to).only, let place = result.place(of: story) else { return nil }
      var places = [(path: story.path, selection: place.selection)]
      if let test = result.recorder(of: move.to, in: result.lookups.facts.sources) {
        places.append((test.path, test.selection))
      }
      guard places.contains(where: { $0.path == rename.path && rename.range.touches($0.selection.start) }) else {
        return nil
      }
      confirmed.missingAt += places
    }
    return confirmed
  }

  /// The findings, with those that a rename explains saying so.
  func explaining(_ findings: [Finding]) -> [Finding] {
    guard !all.isEmpty else { return findings }
    var byImage: [WorkspacePath: PastRename] = [:]
    var byPlace: [WorkspacePath: [TextRange: PastRename]] = [:]
    for rename in all {
      for move in rename.moves { byImage[move.from] = rename }
      for place in rename.missingAt { byPlace[place.path, default: [:]][place.selection] = rename }
    }
    return findings.map { finding in
      var explained = finding
      if finding.code == .snapshotOrphan, let rename = byImage[finding.path] {
        explained.message =
          "No story owns this image: `\(rename.oldName)` seems to have been renamed to \(rename.title). "
          + "`stories-lsp fix` moves it."
      } else if finding.code == .snapshotMissing, let rename = byPlace[finding.path]?[finding.range] {
        explained.message +=
          " Or, since it seems to have been renamed from `\(rename.oldName)`, let `stories-lsp fix` move "
          + "\(counted(rename.moves.count, "image"))."
      }
      return explained
    }
  }
}
