import Basics
import Incremental

/// The few things in an index that a check has to look at. Listing stories never asks for them.
final class Suspects {
  let claimProblems: Table<ClaimProblems>
  let withOnlyDeadImages: Table<ClaimProblems>
  let unowned: Table<UnownedImages>
  let duplicates: DuplicateStories
  private let review: ClaimReview
  private let withStoryProblems: Table<ClaimProblems>
  /// The claims that find their stories' problems only when asked. A memo, unlike a table, waits until then.
  private let deferring: Table<HomeClaim>
  private let deferredProblems: Memo<WorkspacePath, [ClaimProblems]>
  private let unreachable: UnreachableStories
  private let unreachableStories: Table<Story>

  init(_ links: Links, _ lookups: Lookups) {
    review = ClaimReview(links.claims, byOwnerFile: links.claimsByOwnerFile, lookups)
    let claims = Table.merging([links.claims, links.claimsOfEmptyHomes], lookups.tracker)
    claimProblems = claims.compactMap(review.problems)
    deferring = claims.filter { $0.claim.findStoryProblems != nil }
    deferredProblems = Memo(lookups.tracker)
    withOnlyDeadImages = claimProblems.filter { $0.hasOnlyDeadImages }
    withStoryProblems = claimProblems.filter { !$0.hasOnlyDeadImages }
    unowned = UnownedImages.table(links, problems: claimProblems, lookups)
    duplicates = DuplicateStories(among: lookups.stories.table)
    unreachable = UnreachableStories(lookups)
    unreachableStories = lookups.callableStories.filter { [unreachable] in unreachable.reasonToSkip($0) != nil }
  }

  /// Those in which a story lacks an image, collides or is skipped, in the order in which the conventions made them.
  var storyProblems: [ClaimProblems] {
    let deferred = deferring.all.map(\.path).uniqued().flatMap { home in
      deferredProblems.value(for: home) { deferring[home].compactMap(review.storyProblems) }
    }
    return (deferred + withStoryProblems.all).sorted { HomeClaim.precedes($0.source, $1.source) }
  }

  var skippedByNativeBook: [Claim.Skip] {
    unreachableStories.all.compactMap { story in
      unreachable.reasonToSkip(story).map { Claim.Skip(story: story, reason: $0) }
    }
  }
}
