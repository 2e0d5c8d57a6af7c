import Basics

/// What `status` says of a folder of images.
package struct SnapshotFolder: Sendable {
  package let path: WorkspacePath
  package private(set) var convention: ConventionName?
  package private(set) var linked = 0
  package private(set) var orphans = 0
  /// Images whose test is switched off.
  package private(set) var disabled = 0
  package private(set) var unknown = 0

  private enum Fate {
    case linked, orphan, disabled
  }

  /// The folders that a convention has claimed, and those that only a snapshot library would make.
  static func summaries(of claims: [HomeClaim], problems: [ClaimProblems], in folders: [ImageFolder])
    -> [SnapshotFolder]
  {
    var fates: [ObjectIdentifier: (fate: Fate, convention: ConventionName)] = [:]
    for claim in claims.map(\.claim) {
      for link in claim.links { fates[ObjectIdentifier(link.image)] = (.linked, claim.convention) }
    }
    for claim in problems.map(\.claim) {
      for verdict in claim.orphans { fates[ObjectIdentifier(verdict.image)] = (.orphan, claim.convention) }
      for verdict in claim.disabled { fates[ObjectIdentifier(verdict.image)] = (.disabled, claim.convention) }
    }
    return folders.compactMap { folder in
      var summary = SnapshotFolder(path: folder.path)
      for image in folder.images {
        let known = fates[ObjectIdentifier(image)]
        if summary.convention == nil { summary.convention = known?.convention }
        switch known?.fate {
        case .linked: summary.linked += 1
        case .orphan: summary.orphans += 1
        case .disabled: summary.disabled += 1
        case nil: summary.unknown += 1
        }
      }
      return summary.convention != nil || SnapshotRoot(of: folder.path)?.isLibraryDefault == true ? summary : nil
    }
  }
}
