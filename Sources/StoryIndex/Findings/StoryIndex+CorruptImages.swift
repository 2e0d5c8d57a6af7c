import Basics
import Incremental
import SourceModel

extension StoryIndex {
  /// For each home, the linked images that cannot be read. `header` runs in a job, so its reads must be tracked.
  package func corruptImages(header: @escaping (WorkspacePath) -> ImageHeader?) -> Table<Row<[Finding]>> {
    links.claims.project { home in
      let findings = home.claim.links.map(\.image.path).uniqued().compactMap { image -> Finding? in
        guard case .corrupt(let cause)? = header(image) else { return nil }
        let message = "This snapshot cannot be read: \(cause). Restore it or record it again."
        return Finding(.snapshotCorrupt, path: image, message)
      }
      return findings.isEmpty ? nil : findings
    }
  }
}
