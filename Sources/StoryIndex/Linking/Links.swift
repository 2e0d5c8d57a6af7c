import Basics
import Incremental

/// What the conventions have made of the images, and the stories that come of it.
struct Links {
  let conventions: [any Convention]
  let claims: Table<HomeClaim>
  let claimsOfEmptyHomes: Table<HomeClaim>
  /// By the files of the stories and tests that each links images to.
  let claimsByOwnerFile: Lookup<WorkspacePath, HomeClaim>
  let claimsByImageFolder: Lookup<WorkspacePath, HomeClaim>
  let files: Table<LinkedFile>
  /// By path; in a file the declared stories come first, and then its tests.
  let stories: Table<Story>

  init(_ lookups: Lookups) {
    conventions = allConventions(using: lookups)
    (claims, claimsOfEmptyHomes) = SnapshotLinker.claims(of: conventions, using: lookups)
    claimsByImageFolder = claims.lookup { $0.claim.images.map(\.path.parentFolder).uniqued() }
    claimsByOwnerFile = claims.lookup { Array($0.linksByFile.keys) }
    files = lookups.sources.compactMap { [claimsByOwnerFile] source in
      let claims = claimsByOwnerFile[source.path]
      guard !source.linkable.stories.isEmpty || !claims.isEmpty else { return nil }
      return LinkedFile(at: source.path, claims: claims, lookups)
    }
    stories = files.flatMap { $0.stories }
    // Reading the table gives each declared story its snapshots.
    _ = stories.all
  }
}
