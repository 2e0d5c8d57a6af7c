import Incremental

/// The few things in an index that a check has to look at. Listing stories never asks for them.
final class Suspects {
  let faultyClaims: Table<FaultyClaim>
  let withOnlyVerdicts: Table<FaultyClaim>
  let withFaultsOfStories: Table<FaultyClaim>
  let unowned: Table<UnownedImages>
  let duplicates: DuplicateStories
  private let unreachable: UnreachableStories
  private let unreachableStories: Table<Story>

  init(_ links: Links, _ lookups: Lookups) {
    let review = ClaimReview(links.claims, byOwnerFile: links.claimsByOwnerFile, lookups)
    faultyClaims = Table.merging([links.claims, links.claimsOfEmptyHomes], lookups.tracker).compactMap(review.faults)
    withOnlyVerdicts = faultyClaims.filter { $0.hasOnlyVerdicts }
    withFaultsOfStories = faultyClaims.filter { !$0.hasOnlyVerdicts }
    unowned = UnownedImages.table(links, faults: faultyClaims, lookups)
    duplicates = DuplicateStories(among: lookups.stories.table)
    unreachable = UnreachableStories(lookups)
    unreachableStories = lookups.callableStories.filter { [unreachable] in unreachable.reasonToSkip($0) != nil }
  }

  var skippedByNativeBook: [Claim.Skip] {
    unreachableStories.all.compactMap { story in
      unreachable.reasonToSkip(story).map { Claim.Skip(story: story, reason: $0) }
    }
  }
}
