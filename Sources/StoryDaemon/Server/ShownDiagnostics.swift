import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// The diagnostics that the client has, by URI.
struct ShownDiagnostics {
  private struct Followed {
    let workspace: Analysis
    var verdicts = OrphanFindingCache()
  }

  private let withRelated: Bool
  private var followed: [Followed] = []
  /// Those of dead images, which are changed one by one.
  private var cached: [String: [Diagnostic]] = [:]
  /// All others, which are found anew each time.
  private var uncached: [String: [Diagnostic]] = [:]
  /// The images whose cached diagnostics give way to what history says.
  private var overruled: Set<String> = []
  private var shown: [String: [Diagnostic]] = [:]

  init(withRelated: Bool) { self.withRelated = withRelated }

  /// Returns what the client must be sent, in the order of the URIs.
  mutating func update(to workspaces: [Analysis], verdicts: (Analysis) -> Verdicts) -> [PublishDiagnosticsNotification]
  {
    var touched = overruled.union(uncached.keys)
    uncached = [:]
    overruled = []
    for workspace in workspaces {
      let own = verdicts(workspace)
      overruled.formUnion(own.overruled.map { workspace.absolute($0).uri })
      for finding in workspace.uncachedFindings(by: own) {
        let diagnostic = workspace.diagnostic(finding, withRelated: withRelated)
        uncached[workspace.uri(of: finding.path), default: []].append(diagnostic)
      }
    }
    touched.formUnion(overruled.union(uncached.keys))
    touched.formUnion(updateCached(to: workspaces))
    return touched.sorted().compactMap { uri in
      let current = uncached[uri, default: []] + (overruled.contains(uri) ? [] : cached[uri, default: []])
      guard current != shown[uri, default: []] else { return nil }
      shown[uri] = current.isEmpty ? nil : current
      return PublishDiagnosticsNotification(uri: uri, diagnostics: current)
    }
  }

  /// Returns the URIs that it touched.
  private mutating func updateCached(to workspaces: [Analysis]) -> [String] {
    let gone = followed.filter { !workspaces.contains($0.workspace) }
    followed = workspaces.map { own in followed.first { $0.workspace == own } ?? Followed(workspace: own) }
    var cleared = gone.flatMap { folder in folder.verdicts.images.map { folder.workspace.absolute($0).uri } }
    var added: [(uri: String, diagnostic: Diagnostic)] = []
    for folder in followed {
      let workspace = folder.workspace
      let changes = folder.verdicts.takeChanges(in: workspace.index)
      cleared += changes.cleared.map { workspace.absolute($0).uri }
      added += changes.added.map { (workspace.absolute($0.path).uri, workspace.diagnostic($0, withRelated: false)) }
    }
    // An image can pass from one folder to another, so all are cleared first.
    for uri in cleared { cached[uri] = nil }
    for (uri, diagnostic) in added { cached[uri, default: []].append(diagnostic) }
    return cleared + added.map(\.uri)
  }
}
