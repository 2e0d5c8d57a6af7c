import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// Publishes diagnostics and change events. It debounces them, and sends only what differs.
final class Publisher {
  /// A trouble that changes every answer.
  private struct Alert {
    let type: MessageType
    let text: String
  }

  private static let debounceTime = 200
  /// Changes that never pause are still published this often.
  private static let longestWait = 1500

  private let client: ClientProfile
  private let outbox: Outbox
  private let workspaces: Workspaces
  /// Nil until the first findings are published.
  private var publishedRevision: Int?
  private var diagnostics: ShownDiagnostics
  private var verdicts: [BackgroundVerdicts] = []
  private var shownAlerts: Set<String> = []
  private var seenChanges = 0
  private var debounceDeadline: Int?
  private var latestDeadline: Int?

  init(_ workspaces: Workspaces, client: ClientProfile, outbox: Outbox) {
    self.workspaces = workspaces
    self.client = client
    self.outbox = outbox
    diagnostics = ShownDiagnostics(withRelated: client.capabilities.readsRelatedInformation)
  }

  /// When to publish. Nil while there is nothing to tell.
  var deadline: Int? { [debounceDeadline, latestDeadline].compactMap { $0 }.min() }

  /// Starts or extends the debounce, if anything changed.
  func schedule() {
    let changes = workspaces.notedChanges
    if changes != seenChanges {
      seenChanges = changes
      wait(for: Self.debounceTime)
    } else if workspaces.hasBeenRead, workspaces.revision != publishedRevision, deadline == nil {
      // The first findings and those of a folder that left have nothing to wait for. But if they started the scan
      // themselves, the requests that come meanwhile would have to wait for them too.
      wait(for: 0)
    }
  }

  func publish() {
    workspaces.refresh()
    debounceDeadline = nil
    latestDeadline = nil
    showAlerts()
    let revision = workspaces.revision
    let hasNewVerdicts = client.options.wantsDiagnostics && updateVerdicts()
    guard revision != publishedRevision else {
      if hasNewVerdicts { publishDiagnostics() }
      return
    }
    let isFirst = publishedRevision == nil
    publishedRevision = revision
    if client.options.wantsDiagnostics { publishDiagnostics() }
    guard !isFirst else { return }
    if client.options.storyEvents { outbox.notify(StoriesDidChangeNotification(revision: revision)) }
    if client.capabilities.refreshesLenses { outbox.request(CodeLensRefreshRequest()) }
  }

  /// One becomes readable when a search for evidence has ended.
  var descriptors: [Int32] { verdicts.compactMap(\.descriptor) }

  func collectVerdicts() {
    if verdicts.contains(where: \.hasNews) { publish() }
  }

  /// Publishes, and does so again with each search that this has started.
  func publishAndWait() {
    publish()
    while !descriptors.isEmpty {
      _ = System.wait(for: descriptors, until: nil)
      collectVerdicts()
    }
  }

  private func updateVerdicts() -> Bool {
    verdicts = workspaces.folders.map(\.analysis).map { workspace in
      verdicts.first { $0.workspace == workspace }
        ?? BackgroundVerdicts(of: workspace)
    }
    return verdicts.map { $0.update() }.contains(true)
  }

  private func wait(for milliseconds: Int) {
    let now = System.now
    debounceDeadline = now + milliseconds
    if latestDeadline == nil { latestDeadline = now + Self.longestWait }
  }

  private func publishDiagnostics() {
    let notifications = diagnostics.update(to: workspaces.all) { [verdicts] workspace in
      verdicts.first { $0.workspace == workspace }?.latest ?? Verdicts()
    }
    for notification in notifications { outbox.notify(notification) }
    for workspace in workspaces.all { workspace.prepareForEdits() }
  }

  /// Each is shown once for as long as it lasts.
  private func showAlerts() {
    var alerts = workspaces.all.compactMap(settingsAlert)
    for failure in workspaces.folders.compactMap(\.watcherFailure) {
      let text = "stories-lsp polls for changes, because \(failure). Raise it with sysctl."
      alerts.append(Alert(type: .warning, text: text))
    }
    for alert in alerts where shownAlerts.insert(alert.text).inserted { outbox.show(alert.type, alert.text) }
    shownAlerts = Set(alerts.map(\.text))
  }

  private func settingsAlert(in workspace: Analysis) -> Alert? {
    // A file that is being typed in has its diagnostics.
    guard let error = workspace.settingsErrors.first, workspace.openDocument(at: error.path) == nil else { return nil }
    let place = "\(error.path):\(error.range.start.line + 1):\(error.range.start.column + 1)"
    return Alert(type: .error, text: "\(place): \(error.message). The last good settings stay in force.")
  }
}
