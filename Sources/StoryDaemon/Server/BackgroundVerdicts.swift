import Incremental
import Platform
import StoryIndex
import StoryWorkspace
import Threads

/// Keeps one workspace's verdicts up to date for its diagnostics. The evidence is gathered off the loop.
final class BackgroundVerdicts {
  private struct Running {
    let task: BackgroundTask
    let evidence: Guarded<ImageEvidence?>
  }

  let workspace: Analysis
  private(set) var latest = Verdicts()
  private let unownedImages = RowChanges()
  private var running: Running?
  /// The revision that the last search started from.
  private var searchedRevision: Int?
  private var dependsOnEdits = false

  init(of workspace: Analysis) {
    self.workspace = workspace
  }

  deinit { running?.task.cancel() }

  /// Becomes readable when `update` has new evidence to take.
  var descriptor: Int32? { running?.task.descriptor }

  var hasNews: Bool { running?.evidence.use { $0 != nil } == true }

  /// Takes the evidence that has come, and starts a search if that is out of date. Returns whether `latest` changed.
  func update() -> Bool {
    var hasChanged = false
    if let evidence = running?.evidence.use({ $0 }) {
      running = nil
      latest = Verdicts(evidence, in: workspace.index)
      dependsOnEdits = evidence.dependsOnEdits
      hasChanged = true
    }
    // One search runs at a time, however fast the edits come.
    guard running == nil else { return hasChanged }
    let hasOtherImages = workspace.index.haveUnownedImagesChanged(since: unownedImages)
    guard hasOtherImages || dependsOnEdits && searchedRevision != workspace.revision else {
      return hasChanged
    }
    searchedRevision = workspace.revision
    guard let inquiry = workspace.inquiry else {
      hasChanged = hasChanged || !latest.overruled.isEmpty
      latest = Verdicts()
      dependsOnEdits = false
      return hasChanged
    }
    start(inquiry)
    return hasChanged
  }

  /// Without a thread to spare, today's names have to do.
  private func start(_ inquiry: Inquiry) {
    guard let task = try? BackgroundTask() else { return }
    let evidence = Guarded<ImageEvidence?>(nil)
    let isStarted: Void? = try? task.start {
      let found = inquiry.evidence(task: task)
      evidence.use { $0 = found }
    }
    if isStarted != nil { running = Running(task: task, evidence: evidence) }
  }
}
