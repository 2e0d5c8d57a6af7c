import Basics
import Incremental

/// Images that are named after the tests that write them: swift-snapshot-testing, iOSSnapshotTestCase,
/// Nimble-Snapshots, and teams' own writers with those layouts.
struct TestConvention: Convention {
  private let lookups: Lookups

  init(_ lookups: Lookups) { self.lookups = lookups }

  func home(of folder: ImageFolder) -> WorkspacePath? { lookups.testFolders[folder.path] == nil ? nil : folder.path }

  /// A new file of tests has no folder yet, beside the folders of its neighbours.
  func emptyHomes(beside claims: Table<HomeClaim>) -> Table<EmptyHome> {
    let folders = lookups.testFolders
    let recorded = claims.filter { !$0.claim.links.isEmpty && folders[$0.path]?.isDefault == true }
    let byPlace = recorded.lookup { [$0.path.parentFolder.parentFolder] }
    return lookups.tests.files.compactMap { file in
      let place = file.path.parentFolder
      let hasMoved =
        folders.hasOnlyMisplacedFolders(file.path) && file.functions.contains(where: lookups.tests.writesBesideItsFile)
      guard hasMoved || byPlace.contains(place) && !folders.hasFolder(file.path) else { return nil }
      return EmptyHome(place.appendingPath("__Snapshots__").appendingPath(file.path.stem), for: file.path)
    }
  }

  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling] {
    let speller = TestSpeller(lookups: lookups)
    switch owner {
    case .story(let story):
      return speller.spellings(of: story)
    case .test(let test), .dynamicTest(let test):
      return speller.spellings(of: test, likeliestFor: example?.link.image)
    case .testType(let path, let slot):
      let type = lookups.tests.file(at: path)?.facts.types[safe: slot]
      return speller.containers(type?.name, in: path, likeliestFor: example?.link.image)
    }
  }

  func claim(_ home: ImageHome) -> Claim? {
    guard let folder = lookups.testFolders[home.path] ?? TestFolder(home.path, tests: lookups.tests),
      let recordings = lookups.testFolders.recordings(in: home.path) ?? recordings(inEmpty: home, folder)
    else { return nil }
    var builder = TestClaimBuilder(folder, recordings, lookups)
    var claim = builder.claim(home.images.filter { !$0.isFailureCopy })
    claim.yieldsToOtherFolders = true
    claim.liesBesideItsOwners = claim.convention == .snapshotTesting
    if home.isShared {
      claim.orphans = []
      claim.expected = []
    }
    return claim.images.isEmpty && !home.folders.isEmpty ? nil : claim
  }

  private func recordings(inEmpty home: ImageHome, _ folder: TestFolder) -> FolderRecordings? {
    guard home.folders.isEmpty else { return nil }
    let names = TestNames(own: folder.files.flatMap(\.functions), others: [])
    return FolderRecordings([], in: folder, names: names, shadowsLibrary: false)
  }
}
