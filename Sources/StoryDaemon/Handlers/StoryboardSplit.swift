import Basics
import Platform
import SourceModel
import StoryProtocol
import StoryWorkspace
import Storyboards

/// A split that is worked out, and not yet written.
struct SplitPlan {
  let board: WorkspaceStoryboard
  let split: Split

  func result(isWritten: Bool, earlierNotes: [String]) -> StoryboardSplitRequest.Result {
    let files = split.changes.map(\.info)
    let unproven = split.unproven.map { use in
      FindingInfo.Related(
        path: use.path.text, location: board.workspace.location(use.path, use.range), message: use.reason)
    }
    return StoryboardSplitRequest.Result(
      path: split.newPath.text, scenes: split.moved.map(board.handle), files: files, unproven: unproven,
      notes: earlierNotes + split.notes, isWritten: isWritten)
  }
}

extension Handlers {
  func planSplit(_ request: StoryboardSplitRequest) throws -> SplitPlan {
    let board = try board(named: request.file)
    let workspace = board.workspace
    let others = workspace.files.paths(of: .translations) + workspace.projectFiles()
    var split = try Split(
      board.index, board: board.number, scenes: request.scenes, into: request.into, leavesChildren: request.alone,
      others: others
    ) { path in
      do {
        return try workspace.text(at: path, limit: FileSystem.sizeLimit)
      } catch {
        throw SplitRefusal("\(path) cannot be read: \(error). Fix it first.")
      }
    }
    let unseen = try UnseenFiles(in: workspace)
    let folder = unseen.folders.first(where: \.mayHoldTranslations)
    let created = split.changes.compactMap { change in change.model.map { ChangeSet.Move(from: $0, to: change.path) } }
    if let obstruction = unseen.first(where: split.concerns)?.cause ?? folder
      ?? unseen.ignoredDestination(among: created)
    {
      throw SplitRefusal(
        "The storyboard is not split, because a translation, its project or a file of the new name may be out of "
          + "sight: \(obstruction.description).")
    }
    searchOtherSources(of: workspace, for: &split)
    return SplitPlan(board: board, split: split)
  }

  /// A call that the index has not seen would crash the app, so each source is searched or named.
  private func searchOtherSources(of workspace: Analysis, for split: inout Split) {
    let unread = workspace.unreadSources() + workspace.linkedSources()
    for source in unread { split.listUnread(source.path, cause: source.cause) }
    let named = Set(unread.map(\.path))
    for path in (workspace.unindexedSources() + workspace.unindexedOwnCode().sorted()).uniqued()
    where !named.contains(path) {
      do {
        split.listMentions(in: path, try workspace.text(at: path, limit: Document.sizeLimit))
      } catch {
        if !error.isAbsence { split.listUnread(path, cause: error.description) }
      }
    }
  }
}
