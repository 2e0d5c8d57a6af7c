import Basics
import SourceModel
import StoryIndex

extension Analysis {
  /// Refuses if files that are out of sight would have to move too, or would be replaced.
  package func rename(_ story: Story, to name: String, unseen: UnseenFiles) throws(ChangeRefusal) -> StoryRename {
    guard let document = document(at: story.path) else {
      throw ChangeRefusal("\(story.path) cannot be read; mend that.")
    }
    func plan(_ story: Story, in index: StoryIndex) throws(ChangeRefusal) -> StoryRename {
      try StoryRename(
        story, to: name, in: index, document: document, files: files, extractor: indexer.extractor, evidence: self)
    }

    let rename = try plan(story, in: index)
    var obstruction = unseen.obstruction(of: rename.changes.moves) ?? unseen.folder(withImagesOf: story)
    if obstruction == nil, let firstImage = unseen.images.first {
      let whole = index.supposing(addedImages: unseen.images)
      let counterpart = whole.counterpart(of: story)
      let moves = counterpart.flatMap { try? plan($0, in: whole) }?.changes.moves
      if moves != rename.changes.moves {
        let involved = (moves?.map(\.from) ?? []) + (counterpart?.snapshots.map(\.path) ?? []) + [firstImage]
        obstruction = involved.lazy.compactMap { unseen.files[$0] }.first
      }
    }
    guard let obstruction else { return rename }
    throw ChangeRefusal(
      "\(story.title) is not renamed, because files that it concerns may be out of sight: \(obstruction.description).")
  }
}

extension UnseenFiles {
  /// What hides a file at the destination of a move, or one that is named after the same test.
  func obstruction(of moves: [ChangeSet.Move]) -> Obstruction? {
    let destinations = Set(moves.map(\.to.text.diskKey))
    let renamedTests = Set(moves.filter { $0.from.testPath != $0.to.testPath }.map(\.from.testPath))
    return first { destinations.contains($0.text.diskKey) || renamedTests.contains($0.testPath) }?.cause
  }

  /// A test keeps its images near it, but those of a preview may lie in any test target.
  fileprivate func folder(withImagesOf story: Story) -> Obstruction? {
    let places = [story.path] + story.snapshots.map(\.path)
    return folders.first { $0.mayHoldSnapshots && (story.kind != .test || places.contains(where: $0.isNear)) }
  }
}

extension WorkspacePath {
  /// Up to the first dot of its name. The snapshots of one test share that.
  var testPath: WorkspacePath { parentFolder.appendingPath(fileName.cut(atFirst: ".")?.before ?? fileName) }
}
