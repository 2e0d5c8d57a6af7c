import Basics
import Incremental

/// A claim with the home that it was made for, and the ways to look into it.
final class HomeClaim: Located {
  /// The home.
  let path: WorkspacePath
  /// The place of its convention among them all. Empty homes come after the others of a convention.
  let rank: Int
  let claim: Claim

  private(set) lazy var takenImages = Set(claim.images.map(ObjectIdentifier.init))
  private(set) lazy var staleImages = Set(claim.stale.map(\.image.path))
  private(set) lazy var owners = Set(claim.links.map(\.owner))

  /// By the files of their owners, each list in the display order of the variants.
  private(set) lazy var linksByFile: [WorkspacePath: [Link]] = {
    let byVariant = Dictionary(grouping: claim.links, by: \.variant)
    let variants = (claim.requiredVariants + Variants.sorted(byVariant.keys)).uniqued()
    return variants.flatMap { byVariant[$0] ?? [] }.grouped(by: \.owner.path)
  }()

  /// For each test, the stems of its images as a Mac compares them.
  private lazy var stemsByTest: [Test: Set<String>] = {
    var stems: [Test: Set<String>] = [:]
    for link in claim.links {
      guard let test = link.hints.test else { continue }
      stems[test, default: []].insert(link.image.stem.diskKey)
    }
    return stems
  }()

  init(_ claim: Claim, for home: WorkspacePath, rank: Int) {
    self.claim = claim
    self.rank = rank
    path = home
  }

  /// Whether it has the very file that a test looks for, or else any image of the owner.
  func meets(_ expectation: Expectation) -> Bool {
    guard let test = expectation.test, let fileName = expectation.fileName else {
      return owners.contains(expectation.owner)
    }
    return stemsByTest[test]?.contains(fileName.fileStem.diskKey) == true
  }

  /// The order in which the conventions made them.
  static func precedes(_ left: HomeClaim, _ right: HomeClaim) -> Bool {
    (left.rank, left.path) < (right.rank, right.path)
  }
}
