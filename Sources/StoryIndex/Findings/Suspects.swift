import Incremental

/// The few things in an index that a check has to look at. Listing stories never asks for them.
final class Suspects {
  let claimProblems: Table<ClaimProblems>
  let withOnlyDeadImages: Table<ClaimProblems>
  let withStoryProblems: Table<ClaimProblems>
  let unowned: Table<UnownedImages>
  let duplicates: DuplicateStories
  private let unreachable: UnreachableStories
  private let unreachableStories: Table<Story>

  init(_ links: Links, _ lookups: Lookups) {
    let review = ClaimReview(links.claims, byOwnerFile: links.claimsByOwnerFile, lookups)
    claimProblems = Table.merging([links.claims, links.claimsOfEmptyHomes], lookups.tracker).compactMap(review.problems)
    withOnlyDeadImages = claimProblems.filter { $0.hasOnlyDeadImages }
    withStoryProblems = claimProblems.filter { !$0.hasOnlyDeadImages }
    unowned = UnownedImages.table(links, problems: claimProblems, lookups)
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
