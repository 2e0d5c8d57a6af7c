import Basics
import Incremental

/// The snapshots of one folder that no test reads, as far as today's names tell.
package final class UnownedImages: Located {
  package let path: WorkspacePath
  /// Those that are orphans or stale.
  package let accused: [WorkspacePath]
  package let unknown: [WorkspacePath]

  private init?(in folder: ImageFolder, claims: [HomeClaim], faults: Lookup<WorkspacePath, FaultyClaim>) {
    guard !claims.isEmpty || SnapshotRoot(of: folder.path)?.isLibrarys == true else { return nil }
    let disabled = Set(claims.flatMap(\.claim.disabled).map(\.image.path))
    let isExplained = { (image: WorkspacePath) in
      disabled.contains(image) || claims.contains { $0.linkedImages.contains(image) }
    }
    let dead = Set(faults[folder.path].flatMap { $0.claim.orphans + $0.claim.stale }.map(\.image.path))
    path = folder.path
    accused = folder.images.map(\.path).filter(dead.contains)
    unknown = folder.images.filter { !$0.isFailureCopy }.map(\.path).filter { !isExplained($0) && !dead.contains($0) }
    if accused.isEmpty, unknown.isEmpty { return nil }
  }

  static func table(_ links: Links, faults: Table<FaultyClaim>, _ lookups: Lookups) -> Table<UnownedImages> {
    let byFolder = faults.lookup { ($0.claim.orphans + $0.claim.stale).map(\.image.path.parentFolder).uniqued() }
    return lookups.folders.compactMap {
      UnownedImages(in: $0, claims: links.claimsByImageFolder[$0.path], faults: byFolder)
    }
  }

  package func canStandFor(_ new: UnownedImages) -> Bool { accused == new.accused && unknown == new.unknown }
}

/// Tells whether the images without an owner are others than before, without looking at them all.
package final class UnownedImageWatch {
  private weak var followed: StoryIndex?
  private var hasChanged = false

  package init() {}

  /// The index may be a later one of the same workspace.
  package func takeChange(in index: StoryIndex) -> Bool {
    if index !== followed {
      followed = index
      hasChanged = true
      index.suspects.unowned.observe { [weak self] _, _, _ in self?.hasChanged = true }
    }
    defer { hasChanged = false }
    return hasChanged
  }
}

extension StoryIndex {
  package var unownedImages: [UnownedImages] { suspects.unowned.all }
}
