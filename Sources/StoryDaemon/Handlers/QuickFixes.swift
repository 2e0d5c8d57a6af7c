import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

// What `fix` would do near the cursor, as actions that the editor can show and undo.
extension Handlers {
  func quickFixes(_ request: CodeActionRequest) -> [CodeAction] {
    guard client.capabilities.movesFiles, request.context.wants(.quickFix), let file = find(request.uri) else {
      return []
    }
    let workspace = file.workspace
    // An editor asks at every move of the cursor, and a plan may run git.
    let isWorthPlanning =
      !request.context.isAutomatic || request.context.codes.contains(Finding.Code.snapshotMissing.rawValue)
    guard isWorthPlanning, !workspace.index.unownedImages.isEmpty, workspace.facts.sources[file.path] != nil else {
      return []
    }
    let plan = FixPlan(in: workspace, force: false)
    func action(_ title: String, _ changes: ChangeSet) -> CodeAction? {
      workspace.edit(making: changes, for: client).map { .edit(title: title, kind: .quickFix, $0) }
    }

    let renames = plan.renames.filter { $0.concerns(line: request.range.start.line, of: file.path) }
    var actions = renames.map { rename in
      let title = "Move \(counted(rename.moves.count, "snapshot")) from \(rename.oldName) to \(rename.title)"
      return action(title, workspace.changes(moving: [rename], removing: []))
    }
    let folders = Set(workspace.index.stories(in: file.path).flatMap(\.snapshots).map(\.path.parentFolder))
    let dead = plan.removed.filter { folders.contains($0.path.parentFolder) }
    if !dead.isEmpty {
      let title = "Delete \(counted(dead.count, "dead snapshot")) beside those of this file"
      actions.append(action(title, workspace.changes(moving: [], removing: dead)))
    }
    return actions.compactMap { $0 }
  }
}

extension Analysis {
  /// Plans leave out `replacements`, which no editor can make. Nil if this one cannot make the rest.
  func edit(making changes: ChangeSet, for client: ClientProfile) -> WorkspaceEdit? {
    var steps: [WorkspaceEdit.Change] = changes.texts.map { change in
      let lines = LineMap(change.oldText, unit: client.unit)
      let edits = change.sortedEdits.map {
        TextEdit(range: lines.range($0.offsets).wire, newText: String(utf8: $0.text))
      }
      return .edit(uri: uri(of: change.path), edits)
    }
    steps += changes.moves.map { .move(from: uri(of: $0.from), to: uri(of: $0.to)) }
    steps += changes.removals.map { .remove(uri: uri(of: $0)) }
    return WorkspaceEdit(changes: steps, for: client.capabilities)
  }
}
