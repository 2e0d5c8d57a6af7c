import Basics
import SourceModel

/// Offers the folders of images to each convention in turn.
struct SnapshotLinker {
  private let lookups: Lookups
  private var unclaimed: [ImageFolder]
  private var sharedFolders: Set<WorkspacePath> = []
  private(set) var claims: [Claim] = []

  init(_ lookups: Lookups) {
    self.lookups = lookups
    unclaimed = lookups.folders
    for convention in conventions(using: lookups) { apply(convention) }
    excuseWhatIsRecordedElsewhere()
    withdrawOrphansNearUnreadSources()
  }

  private mutating func apply(_ convention: any Convention) {
    var homes: [WorkspacePath: ImageHome] = [:]
    for folder in unclaimed {
      guard let path = convention.home(of: folder) else { continue }
      homes[path, default: ImageHome(path: path)].folders.append(folder)
      if sharedFolders.contains(folder.path) { homes[path]?.isShared = true }
    }
    let made = Array(homes.values).sorted(byPath: { $0.path }).compactMap(convention.claim)
    let emptyHomes = convention.emptyHomes(beside: made).filter { homes[$0] == nil }.uniqued().sorted()
    claims += made
    claims += emptyHomes.compactMap { convention.claim(ImageHome(path: $0)) }
    remove(made.flatMap(\.images))
  }

  private mutating func remove(_ images: [Image]) {
    guard !images.isEmpty else { return }
    let taken = Set(images.map(ObjectIdentifier.init))
    unclaimed = unclaimed.compactMap { folder in
      let left = folder.images.filter { !taken.contains(ObjectIdentifier($0)) }
      if !left.isEmpty, left.count < folder.images.count { sharedFolders.insert(folder.path) }
      return left.isEmpty ? nil : ImageFolder(path: folder.path, images: left)
    }
  }

  /// A story that one test target records is not missing from another, nor a test from the folder of an older OS.
  private mutating func excuseWhatIsRecordedElsewhere() {
    let testsWithExpectations = Set(claims.flatMap { $0.expected.compactMap(\.test) })
    var places: [Owner: Set<Int>] = [:]
    var files: [TestID: Set<String>] = [:]
    for (index, claim) in claims.enumerated() {
      for link in claim.links {
        if claims.count > 1 { places[link.owner, default: []].insert(index) }
        guard let test = link.hints.test?.id, testsWithExpectations.contains(test) else { continue }
        files[test, default: []].insert(link.image.stem.diskKey)
      }
    }
    for index in claims.indices where claims[index].yieldsToOtherFolders {
      let isElsewhere = { (owner: Owner) in places[owner]?.contains { $0 != index } == true }
      claims[index].expected.removeAll { expectation in
        guard let test = expectation.test, let fileName = expectation.fileName else {
          return isElsewhere(expectation.owner)
        }
        return files[test]?.contains(fileName.fileStem.diskKey) == true
      }
      guard claims[index].convention == .prefire else { continue }
      claims[index].collisions.removeAll { $0.stories.contains { isElsewhere(.story($0)) } }
    }
  }

  /// A file that was not read may declare the owner of any image.
  private mutating func withdrawOrphansNearUnreadSources() {
    let conflicted = lookups.sources.filter(\.facts.linkable.hasMergeConflict).map(\.path)
    let unreadPaths = lookups.facts.unreadPaths.union(conflicted)
    let hasUnreadPaths = !unreadPaths.isEmpty
    let omissions = lookups.facts.omissions
    let unread = unreadPaths.union(lookups.facts.ignoredTestCode).union(omissions.submodules)
    guard !unread.isEmpty else { return }
    let hasUnreadPrefireFile = unread.contains { $0.fileName == ".prefire.yml" }
    let foldersWithUnread = unread.union(unread.flatMap(\.ancestors))
    for index in claims.indices where !claims[index].orphans.isEmpty {
      let claim = claims[index]
      let modules = Set(claim.links.map { module(of: lookups.path(of: $0.owner), seenFrom: claim.folder) })
      let isInDoubt = modules.isEmpty ? hasUnreadPaths : modules.contains(where: foldersWithUnread.contains)
      let lacksConfiguration = claim.convention == .prefire && hasUnreadPrefireFile
      // Whole modules are left out, and only a test that lies beside its images is sure not to be in one.
      let mayBeLeftOut = !omissions.sources.isEmpty && claim.convention != .snapshotTesting
      if isInDoubt || lacksConfiguration || mayBeLeftOut { claims[index].orphans = [] }
    }
  }
}
