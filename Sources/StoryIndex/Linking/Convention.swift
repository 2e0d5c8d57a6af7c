import Basics
import Incremental

/// The names that `status` gives to conventions.
package enum ConventionName: String, Sendable {
  case pattern
  case snapshotTestCase = "ios-snapshot-test-case"
  case snapshotTesting = "swift-snapshot-testing"
  case nimbleSnapshots = "nimble-snapshots"
  case testNames = "test-names"
  case prefire, playbook, emerge
  case doorDash = "doordash"
  case componentStoryVariant = "component-story-variant"
}

/// One tool's way to name images after stories or tests.
protocol Convention {
  /// The folder under which this tool would have written `folder`, or nil if it cannot have.
  func home(of folder: ImageFolder) -> WorkspacePath?

  /// A pure function of the home and the lookups. It is asked again when a part of them that it read changes.
  func claim(_ home: ImageHome) -> Claim?

  /// What this tool writes of a story or a test into its images' paths. `example` is one of them, which tells the
  /// tool's versions apart. Linking, missing images and renames all go by the same names.
  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling]

  /// Homes that hold no image yet and should, judging by the claims that this convention has made.
  func emptyHomes(beside claims: Table<HomeClaim>) -> Table<EmptyHome>

  /// Whether its tool makes this folder's images from sources that the workspace does not have.
  func readsUnseenSources(for folder: WorkspacePath) -> Bool

  /// The files of stories that have no image yet, and whose image would have this one's name in another home.
  func unrecordedNamesakes(of image: WorkspacePath) -> [WorkspacePath]
}

extension Convention {
  func readsUnseenSources(for folder: WorkspacePath) -> Bool { false }

  func unrecordedNamesakes(of image: WorkspacePath) -> [WorkspacePath] { [] }

  func emptyHomes(beside claims: Table<HomeClaim>) -> Table<EmptyHome> { Table(claims.tracker, items: []) }
}

/// Every convention, the most specific first. Each is offered the images that those before it have left.
func allConventions(using lookups: Lookups) -> [any Convention] {
  let patterns = lookups.environment.settings.patterns.map { PatternConvention($0, lookups) }
  return patterns + [
    PrefireConvention(lookups),
    NativeBookConvention(lookups),
    EmergeConvention(lookups),
    PlaybookConvention(lookups),
    TestConvention(lookups),
    LiteralConvention(lookups),
  ]
}

/// A folder as a convention sees it: with the unclaimed images in it and below it.
struct ImageHome {
  let path: WorkspacePath
  var folders: [ImageFolder] = []
  /// An earlier convention took some of its images, so the rest prove nothing about what is dead or missing.
  var isShared = false

  var images: [Image] { folders.flatMap(\.images) }
}

/// A folder that has no image yet, and should have.
final class EmptyHome: Located {
  /// The file that calls for it, or the root.
  let path: WorkspacePath
  let home: WorkspacePath

  init(_ home: WorkspacePath, for cause: WorkspacePath) {
    self.home = home
    path = cause
  }
}
