import Basics
import SourceModel
import StoryProtocol
import StoryWorkspace
import Storyboards

// The requests that change the user's files.
extension Session {
  func splitStoryboard(_ request: StoryboardSplitRequest) throws -> StoryboardSplitRequest.Result {
    try failingOnRefusal {
      let notes = try prepareToPlan(willWrite: request.write)
      let plan = try handlers.planSplit(request)
      if request.write { try write(ChangeSet(texts: plan.split.changes), in: plan.board.workspace) }
      return plan.result(isWritten: request.write, earlierNotes: notes)
    }
  }

  func recover(_ request: RecoverRequest) throws -> RecoverRequest.Result {
    try failingOnRefusal {
      let changes = try workspaces.folders.compactMap { folder in
        request.write ? try folder.undoInterruptedChange() : try folder.writer.interruptedFiles()
      }
      return RecoverRequest.Result(
        isInterrupted: !changes.isEmpty, files: changes.joined().map(\.text), isWritten: request.write)
    }
  }

  /// A plan must start from whole files. A request that may write first undoes an interrupted change, and says so in
  /// the notes that this returns. Any other is refused.
  func prepareToPlan(willWrite: Bool) throws -> [String] {
    var notes: [String] = []
    for folder in workspaces.folders {
      if !willWrite {
        try folder.writer.refuseIfInterrupted()
      } else if let files = try folder.undoInterruptedChange(), !files.isEmpty {
        notes.append("An interrupted change was undone first: \(files.map(\.text).joined(separator: ", ")).")
      }
    }
    workspaces.refresh()
    return notes
  }

  func write(_ changes: ChangeSet, in workspace: Analysis) throws {
    guard let folder = workspaces.folders.first(where: { $0.analysis == workspace }) else {
      throw ChangeRefusal("Only the files of a workspace folder are changed; open their folder.")
    }
    try folder.apply(changes)
  }

  func failingOnRefusal<Value>(_ work: () throws -> Value) throws -> Value {
    do {
      return try work()
    } catch let refusal as SplitRefusal {
      throw ResponseError.failed(refusal.message)
    } catch let refusal as ChangeRefusal {
      throw ResponseError.failed(refusal.message)
    }
  }
}
