import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol

/// What the client has been told unasked, and when to tell it more.
struct News {
  /// Keeps the sum of all revisions growing when a folder leaves.
  var removedRevisions = 0
  fileprivate var revision: Int?
  fileprivate var diagnostics: [String: JSON] = [:]
  fileprivate var alerts: Set<String> = []
  fileprivate var due: (soonest: Int, latest: Int)?
  fileprivate var notedChanges = 0
}

extension Session {
  private static let quietTime = 200
  /// Changes that never pause are still published this often.
  private static let longestWait = 1500

  var deadline: Int? { (folders.compactMap(\.watcher.nextPoll) + [news.due.map(min)].compactMap { $0 }).min() }

  private var revision: Int { workspaces.reduce(news.removedRevisions) { $0 + $1.revision } }

  /// Starts or prolongs the wait for quiet, if anything changed.
  func scheduleNews() {
    let noted = workspaces.reduce(0) { $0 + $1.notedChanges } + editCount
    guard noted != news.notedChanges || revision != news.revision && news.due == nil else { return }
    let now = System.now
    // The first findings and those of a folder that left have nothing to wait for.
    news.due = (noted == news.notedChanges ? now : now + Self.quietTime, news.due?.latest ?? now + Self.longestWait)
    news.notedChanges = noted
  }

  func runWork(dueAt now: Int) {
    guard let deadline, deadline <= now else { return }
    for folder in folders where folder.watcher.nextPoll ?? .max <= now { folder.noteAnythingChanged() }
    publishNews()
  }

  func publishNews() {
    refresh()
    news.due = nil
    publishAlerts()
    guard revision != news.revision else { return }
    let isFirst = news.revision == nil
    if client.wantsDiagnostics { publishDiagnostics() }
    news.revision = revision
    guard !isFirst else { return }
    if client.wantsStoryEvents { outbox.notify("stories/didChange", ["revision": revision.json]) }
    if client.refreshesLenses { outbox.request("workspace/codeLens/refresh") }
  }

  private func publishDiagnostics() {
    var current: [String: [JSON]] = [:]
    for workspace in workspaces {
      for finding in workspace.findings() {
        current[workspace.uri(of: finding.path), default: []].append(diagnostic(finding, in: workspace))
      }
    }
    for uri in Set(current.keys).union(news.diagnostics.keys).sorted() {
      let list = current[uri]?.json
      guard list != news.diagnostics[uri] else { continue }
      outbox.notify("textDocument/publishDiagnostics", ["uri": uri.json, "diagnostics": list ?? []])
      news.diagnostics[uri] = list
    }
  }

  private func diagnostic(_ finding: Finding, in workspace: Workspace) -> JSON {
    var json: JSON = [
      "range": finding.range.wire.json,
      "severity": finding.severity == .error ? 1 : finding.severity == .warning ? 2 : 3,
      "code": finding.code.rawValue.json, "source": "stories-lsp", "message": finding.message.json,
    ]
    if client.readsRelatedInformation, !finding.related.isEmpty {
      json["relatedInformation"] = .array(
        finding.related.map { ["location": workspace.location($0.path, $0.range).json, "message": $0.message.json] })
    }
    return json
  }

  /// Troubles that change every answer, each shown once for as long as it lasts.
  private func publishAlerts() {
    var alerts: [(type: MessageType, text: String)] = []
    for workspace in workspaces {
      // A file that is being typed in has its diagnostics.
      if let error = workspace.settingsErrors.first, workspace.files.open[error.path] == nil {
        let place = "\(error.path):\(error.range.start.line + 1):\(error.range.start.column + 1)"
        alerts.append((.error, "\(place): \(error.message). The last good settings stay in force."))
      }
      if let failure = workspace.watcher.failure {
        alerts.append((.warning, "stories-lsp polls for changes, because \(failure). Raise it with sysctl."))
      }
    }
    for alert in alerts where news.alerts.insert(alert.text).inserted { outbox.show(alert.type, alert.text) }
    news.alerts = Set(alerts.map(\.text))
  }
}
