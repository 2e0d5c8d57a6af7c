import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

private struct RenamePlan {
  let workspace: Analysis
  let changes: ChangeSet
  let doubts: [Finding.Related]
  /// What the story or the type goes by afterwards.
  let id: String
  let title: String
}

extension Session {
  func fix(_ request: FixRequest) throws -> FixRequest.Result {
    try failingOnRefusal {
      var notes = try prepareToPlan(willWrite: request.write)
      var plans: [FixPlan] = []
      var moves: [ChangeSet.Move] = []
      for workspace in handlers.folders {
        // The last good settings may lack a silence that the broken ones have.
        guard workspace.settingsErrors.isEmpty else {
          throw ChangeRefusal("The settings have an error; fix it first.")
        }
        let plan = FixPlan(in: workspace, force: request.force)
        let changes = try plan.changes()
        if request.write, !changes.isEmpty { try write(changes, in: workspace) }
        notes += plan.notes
        notes += plan.chains.compactMap(\.last).map {
          "\($0) holds the picture of a story that is gone, and is replaced."
        }
        plans.append(plan)
        moves += changes.moves + plan.shifts
      }
      return FixRequest.Result(
        moved: moves.map(\.info), removed: plans.flatMap(\.removed).map(\.info),
        kept: plans.flatMap(\.kept).map(\.info),
        unknown: plans.map(\.unknownCount).reduce(0, +), notes: notes, isWritten: request.write)
    }
  }

  func rename(_ request: RenameRequest) throws -> RenameRequest.Result {
    try failingOnRefusal {
      var notes = try prepareToPlan(willWrite: request.write)
      let rename = try planOfType(request) ?? planOfStory(request)
      let workspace = rename.workspace
      notes += workspace.unreadSources().map { "\($0.path) was not read (\($0.cause)), and may name the story." }
      let unproven = rename.doubts.map(workspace.info)
      let edit = request.write ? nil : workspace.edit(making: rename.changes, for: client)
      if edit == nil, !request.write {
        notes.append("There is no `edit`, since this client has not announced that it can rename files. Pass `write`.")
      }
      if request.write { try write(rename.changes, in: workspace) }
      return RenameRequest.Result(
        story: rename.id, title: rename.title, files: rename.changes.texts.map(\.info),
        moved: rename.changes.moves.map(\.info), unproven: unproven, notes: notes, edit: edit, isWritten: request.write)
    }
  }

  private func planOfStory(_ request: RenameRequest) throws -> RenamePlan {
    let found = try upToDateStory(named: request.story)
    let workspace = found.workspace
    let rename = try workspace.rename(found.story, to: request.name, unseen: UnseenFiles(in: workspace))
    return RenamePlan(
      workspace: workspace, changes: rename.changes, doubts: rename.doubts, id: rename.renamed.id,
      title: rename.renamed.title)
  }

  /// Nil unless the request names a class or a suite of tests.
  private func planOfType(_ request: RenameRequest) throws -> RenamePlan? {
    let found = handlers.folders.flatMap { workspace in
      workspace.index.testTypes(named: request.story).map { (workspace, $0) }
    }
    guard let (workspace, type) = found.first else { return nil }
    guard found.count == 1 else {
      let choices = found.map { "\n  \($1.path)#\($1.name)" }.joined()
      throw ChangeRefusal("\(found.count) types of tests are called `\(type.name)`. Name one of them:\(choices)")
    }
    let (plan, changes) = try workspace.rename(type, to: request.name, unseen: UnseenFiles(in: workspace))
    return RenamePlan(
      workspace: workspace, changes: changes, doubts: plan.doubts, id: "\(plan.newPath)#\(request.name)",
      title: request.name)
  }

  /// An edit is made at the places that the index knows, so the file must not be newer than that.
  private func upToDateStory(named name: String) throws -> WorkspaceStory {
    let found = try storyExplainingAbsence(named: name)
    _ = found.workspace.document(at: found.story.path)
    guard workspaces.noteOutdatedFiles() else { return found }
    workspaces.refresh()
    return try handlers.story(named: name)
  }

  /// A test is a story only by its images, so one whose images are all out of sight is not found.
  private func storyExplainingAbsence(named name: String) throws -> WorkspaceStory {
    do {
      return try handlers.story(named: name)
    } catch let error as ResponseError {
      guard let obstruction = try handlers.folders.compactMap({ try UnseenFiles(in: $0).ofSnapshots }).first
      else { throw error }
      throw ResponseError.failed(
        "\(error.message)\nSome snapshots are out of sight: \(obstruction.description).", data: error.data)
    }
  }
}

extension FixPlan.DeadImage {
  fileprivate var info: DeadImageInfo { DeadImageInfo(path: path.text, code: code.rawValue, isProved: isProved) }
}

extension ChangeSet.Move {
  fileprivate var info: MovedFile { MovedFile(from: from.text, to: to.text) }
}
