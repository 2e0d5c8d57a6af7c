import Basics
import Incremental
import SourceModel

/// Keeps which linked images cannot be read, so that a check opens only those of the homes that have changed.
final class CorruptImages {
  private let claims: Table<HomeClaim>
  private let byImageFolder: Lookup<WorkspacePath, HomeClaim>
  private var uncheckedHomes: Set<WorkspacePath>
  private var findingsByHome: [WorkspacePath: [Finding]] = [:]

  init(among claims: Table<HomeClaim>) {
    self.claims = claims
    byImageFolder = claims.lookup { $0.claim.links.map(\.image.path.parentFolder) }
    uncheckedHomes = Set(claims.all.map(\.path))
    claims.observe { [weak self] home, _, _ in self?.uncheckedHomes.insert(home) }
  }

  func noteNewContent(of image: WorkspacePath) {
    uncheckedHomes.formUnion(byImageFolder[image.parentFolder].map(\.path))
  }

  func findings(evidence: some StoryEvidence) -> [Finding] {
    for home in uncheckedHomes {
      let images = claims[home].flatMap(\.claim.links).map(\.image.path).uniqued()
      let findings = images.compactMap { Self.finding(on: $0, header: evidence.header(ofImage: $0)) }
      findingsByHome[home] = findings.isEmpty ? nil : findings
    }
    uncheckedHomes = []
    return findingsByHome.values.flatMap { $0 }
  }

  private static func finding(on image: WorkspacePath, header: ImageHeader) -> Finding? {
    guard case .corrupt(let cause) = header else { return nil }
    let message = "This snapshot cannot be read: \(cause). Restore it or record it again."
    return Finding(.snapshotCorrupt, path: image, message)
  }
}
