import Basics
import Incremental

/// A claim with the home that it was made for, and the ways to look into it.
final class HomeClaim: Located {
  /// The home.
  let path: WorkspacePath
  /// The place of its convention among them all.
  let turn: Int
  private let isHomeEmpty: Bool
  let claim: Claim

  private(set) lazy var takenImages = Set(claim.images.map(ObjectIdentifier.init))
  private(set) lazy var staleImages = Set(claim.stale.map(\.image.path))
  private(set) lazy var owners = Set(claim.links.map(\.owner))

  private(set) lazy var linkedImages = Set(claim.links.map(\.image.path))
  private(set) lazy var linksByImage = claim.links.grouped(by: \.image.path)

  /// By the files of their owners, each list in the display order of the variants.
  private(set) lazy var linksByFile: [WorkspacePath: [Link]] = {
    let links = claim.links
    guard links.count > 1 else { return links.first.map { [$0.owner.path: links] } ?? [:] }
    let byVariant = Dictionary(grouping: links.indices) { links[$0].variant }
    var byFile: [WorkspacePath: [Link]] = [:]
    for variant in (claim.requiredVariants + Variants.sorted(byVariant.keys)).uniqued() {
      for index in byVariant[variant] ?? [] { byFile[links[index].owner.path, default: []].append(links[index]) }
    }
    return byFile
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

  init(_ claim: Claim, on home: ImageHome, turn: Int) {
    self.claim = claim
    self.turn = turn
    path = home.path
    isHomeEmpty = home.folders.isEmpty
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
    guard left.turn == right.turn else { return left.turn < right.turn }
    return left.isHomeEmpty == right.isHomeEmpty ? left.path < right.path : right.isHomeEmpty
  }
}
