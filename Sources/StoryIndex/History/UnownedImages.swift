import Basics
import Incremental

/// The snapshots of one folder that no test reads, as far as today's names tell.
package final class UnownedImages: Located {
  package let path: WorkspacePath
  /// Those that are orphans or stale.
  package let accused: [WorkspacePath]
  package let unknown: [WorkspacePath]
  /// The class or the file that the folder is named after, if no file of tests has it and other code may.
  package private(set) var missingClass: String?

  private init?(in folder: ImageFolder, claims: [HomeClaim], problems: Lookup<WorkspacePath, ClaimProblems>) {
    guard !claims.isEmpty || SnapshotRoot(of: folder.path)?.isLibraryDefault == true else { return nil }
    let disabled = Set(claims.flatMap(\.claim.disabled).map(\.image.path))
    let isExplained = { (image: WorkspacePath) in
      disabled.contains(image) || claims.contains { $0.linkedImages.contains(image) }
    }
    let dead = Set(problems[folder.path].flatMap { $0.claim.orphans + $0.claim.stale }.map(\.image.path))
    path = folder.path
    accused = folder.images.map(\.path).filter(dead.contains)
    unknown = folder.images.filter { !$0.isFailureCopy }.map(\.path).filter { !isExplained($0) && !dead.contains($0) }
    if accused.isEmpty, unknown.isEmpty { return nil }
  }

  static func table(_ links: Links, problems: Table<ClaimProblems>, _ lookups: Lookups) -> Table<UnownedImages> {
    let byFolder = problems.lookup { ($0.claim.orphans + $0.claim.stale).map(\.image.path.parentFolder).uniqued() }
    return lookups.folders.compactMap {
      guard let images = UnownedImages(in: $0, claims: links.claimsByImageFolder[$0.path], problems: byFolder) else {
        return nil
      }
      if let folder = lookups.testFolders[$0.path], folder.files.isEmpty,
        folder.isNamedAfterClass || lookups.tests.choosesFolders
      {
        images.missingClass = folder.name?.dropping(".swift").lastName
      }
      return images
    }
  }

  package func isEquivalent(to new: UnownedImages) -> Bool {
    accused == new.accused && unknown == new.unknown && missingClass == new.missingClass
  }
}

extension StoryIndex {
  package var unownedImages: [UnownedImages] { suspects.unowned.all }

  package var testsChooseFolders: Bool { lookups.tests.choosesFolders }

  /// Whether they may be others than at the last call with the same `changes`.
  package func haveUnownedImagesChanged(since changes: RowChanges) -> Bool {
    changes.take(from: suspects.unowned)?.isEmpty != true
  }
}
