import Basics
import Incremental
import SourceModel

/// The problems in one home, without those that another home or an unreadable file explains.
final class ClaimProblems: Located {
  let source: HomeClaim
  /// It expects only what is missing, and has only the orphans and collisions that stand.
  let claim: Claim
  let lackingVariants: [LackingVariants]
  /// It has nothing to report but its images' own verdicts, which depend on no position and on no other home.
  let hasOnlyDeadImages: Bool

  fileprivate init?(_ claim: Claim, from source: HomeClaim) {
    lackingVariants = LackingVariants.all(in: claim)
    let hasVerdicts = !claim.orphans.isEmpty || !claim.stale.isEmpty || !claim.disabled.isEmpty
    let lacksImages = !claim.expected.isEmpty || !lackingVariants.isEmpty
    hasOnlyDeadImages = !lacksImages && claim.collisions.isEmpty && claim.skipped.isEmpty
    guard hasVerdicts || !hasOnlyDeadImages else { return nil }
    self.claim = claim
    self.source = source
  }

  var path: WorkspacePath { source.path }

  /// The findings on images that are orphans, stale or switched off.
  var verdicts: [Finding] {
    let orphans = claim.orphans.map { Finding(orphan: $0.image.path, because: $0.reason) }
    let disabled = claim.disabled.map { Finding(disabled: $0.image.path, because: $0.reason) }
    return orphans + disabled + claim.stale.map { Finding(.snapshotStale, path: $0.image.path, $0.reason) }
  }
}

extension Finding {
  init(
    orphan image: WorkspacePath, because reason: String,
    advice: String = "Delete it, or rename it if its story was renamed."
  ) {
    self.init(.snapshotOrphan, path: image, "No story owns this image: \(reason). \(advice)")
  }

  init(disabled image: WorkspacePath, because reason: String) {
    let message = "This image's test is switched off: \(reason). Switch it on again, or delete both."
    self.init(.snapshotDisabled, path: image, message)
  }
}

/// Finds the claims that have anything to report, so that a check need not look at the others.
struct ClaimReview {
  private let environment: Environment
  private let byOwnerFile: Lookup<WorkspacePath, HomeClaim>
  private let byTestFile: Lookup<WorkspacePath, HomeClaim>
  private let partlyRead: Table<SourceFile>
  /// What was not read, and the folders around it.
  private let foldersWithUnread: Set<WorkspacePath>
  private let unreadNames: Set<String>

  init(_ claims: Table<HomeClaim>, byOwnerFile: Lookup<WorkspacePath, HomeClaim>, _ lookups: Lookups) {
    environment = lookups.environment
    self.byOwnerFile = byOwnerFile
    byTestFile = claims.lookup { $0.claim.links.compactMap(\.hints.test?.path) }
    partlyRead = lookups.sources.derive(preparing: SourceFile.readTests) { _, row in row.filter(\.hidesCode) }
    let unread = environment.unreadPaths.union(environment.ignoredTestCode).union(environment.omissions.submodules)
    foldersWithUnread = unread.union(unread.flatMap(\.ancestors))
    unreadNames = Set(unread.map(\.fileName))
  }

  func problems(of source: HomeClaim) -> ClaimProblems? { problems(in: source.claim, of: source) }

  /// Those that the convention finds only when it is asked.
  func storyProblems(of source: HomeClaim) -> ClaimProblems? {
    var claim = source.claim
    claim.links = []
    claim.orphans = []
    claim.stale = []
    claim.disabled = []
    source.claim.findStoryProblems?(&claim)
    return problems(in: claim, of: source)
  }

  private func problems(in found: Claim, of source: HomeClaim) -> ClaimProblems? {
    var claim = found
    claim.expected = unmet(among: claim.expected, of: source)
    if claim.guessesItsSources {
      claim.collisions.removeAll { $0.stories.contains { isRecorded(.story($0), outside: source) } }
      claim.skipped.removeAll { isRecorded(.story($0.story), outside: source) }
    }
    if !claim.orphans.isEmpty, mayHaveUnreadOwners(claim) { claim.orphans = [] }
    return ClaimProblems(claim, from: source)
  }

  private func unmet(among expected: [Expectation], of source: HomeClaim) -> [Expectation] {
    let unmet = expected.filter { $0.owner.story?.isDynamic != true && !source.meets($0) }
    guard !unmet.isEmpty else { return [] }
    // A branch for another platform is not recorded on this one.
    let recordedConditions = Set(source.owners.compactMap(\.story).flatMap(\.conditions) + ["DEBUG"])
    return unmet.filter { expectation in
      let conditions = expectation.test == nil ? expectation.owner.story?.conditions ?? [] : []
      guard recordedConditions.isSuperset(of: conditions) else { return false }
      return !source.claim.yieldsToOtherFolders || !isMetElsewhere(expectation)
    }
  }

  /// A story that one test target records is not missing from another, nor a test from the folder of an older OS.
  private func isMetElsewhere(_ expectation: Expectation) -> Bool {
    let others = expectation.test.map { byTestFile[$0.path] } ?? byOwnerFile[expectation.owner.path]
    return others.contains { $0.meets(expectation) }
  }

  private func isRecorded(_ owner: Owner, outside source: HomeClaim) -> Bool {
    byOwnerFile[owner.path].contains { $0 !== source && $0.owners.contains(owner) }
  }

  /// A file that was not read, or only in part, may declare the owner of any image.
  private func mayHaveUnreadOwners(_ claim: Claim) -> Bool {
    guard !foldersWithUnread.isEmpty || !partlyRead.isEmpty else { return false }
    if claim.configurationName.map(unreadNames.contains) == true { return true }
    // Whole modules are left out, and only a test that lies beside its images is sure not to be in one.
    if !environment.omissions.sources.isEmpty, !claim.liesBesideItsOwners { return true }
    let modules = Set(Set(claim.links.map(\.owner.path)).map { module(of: $0, seenFrom: claim.folder) })
    guard !modules.isEmpty else { return !environment.unreadPaths.isEmpty || !partlyRead.isEmpty }
    return modules.contains { foldersWithUnread.contains($0) || !partlyRead.inside($0).isEmpty }
  }
}
