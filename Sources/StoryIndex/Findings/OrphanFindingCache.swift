import Basics
import Incremental
import SourceModel

/// Caches the findings on dead images in homes that have no other problem. A workspace can carry thousands of those for
/// years, and an edit elsewhere need not look at them.
package final class OrphanFindingCache {
  package struct Changes {
    /// Images that had such a finding. Some may be among `added` again.
    package var cleared: [WorkspacePath] = []
    /// As the settings and the comments want them reported.
    package var added: [Finding] = []
  }

  private let homes = RowChanges()
  private var silenceRevision = 0
  private var imagesByHome: [WorkspacePath: [WorkspacePath]] = [:]

  package init() {}

  /// All the images that it has reported.
  package var images: [WorkspacePath] { imagesByHome.values.flatMap { $0 } }

  /// What has changed since the last call, which may have been given an earlier index of the same workspace.
  package func takeChanges(in index: StoryIndex) -> Changes {
    let claims = index.suspects.withOnlyDeadImages
    let facts = index.facts
    let changedRows = homes.take(from: claims)
    let knownChanges = facts.fileSilenceRevision == silenceRevision ? changedRows : nil
    let changedHomes = knownChanges ?? Set(imagesByHome.keys).union(claims.all.map(\.path))
    silenceRevision = facts.fileSilenceRevision
    var changes = Changes()
    for home in changedHomes {
      let findings = claims[home].flatMap(\.verdicts)
      changes.cleared += imagesByHome[home] ?? []
      changes.added += findings
      imagesByHome[home] = findings.isEmpty ? nil : findings.map(\.path)
    }
    changes.added = Finding.reported(changes.added, in: facts)
    return changes
  }
}
