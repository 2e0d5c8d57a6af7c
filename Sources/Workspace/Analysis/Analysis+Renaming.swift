import Basics
import Platform
import SourceModel
import StoryIndex

extension Analysis {
  /// Refuses if files that are out of sight would have to move too, or would be replaced.
  package func rename(_ story: Story, to name: String, unseen: UnseenFiles) throws(ChangeRefusal) -> StoryRename {
    guard let document = document(at: story.path) else {
      throw ChangeRefusal("\(story.path) cannot be read; fix it.")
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

  package func rename(_ type: TestTypeName, to name: String, unseen: UnseenFiles) throws(ChangeRefusal) -> (
    plan: TypeRename, changes: ChangeSet
  ) {
    let rename = try TypeRename(type, to: name, in: index, files: files, extractor: indexer.extractor, evidence: self)
    let hiddenFile = unseen.first { $0.names.contains { $0.dropping(".swift").lastName == type.name } }?.cause
    let hiddenFolder = unseen.folders.first { $0.mayHoldSnapshots && $0.isNear(type.path) }
    if let obstruction = unseen.obstruction(of: rename.changes.moves) ?? hiddenFile ?? hiddenFolder {
      throw ChangeRefusal(
        "\(type.name) is not renamed, because files that it concerns may be out of sight: \(obstruction.description).")
    }
    var changes = rename.changes
    if rename.newPath != type.path { changes.texts += try projectEdits(renaming: type.path, to: rename.newPath) }
    return (rename, changes)
  }

  /// An Xcode project lists a source by its name, and could not build it under another.
  private func projectEdits(renaming path: WorkspacePath, to newPath: WorkspacePath) throws(ChangeRefusal)
    -> [FileChange]
  {
    var edits: [FileChange] = []
    for project in projectFiles() where path.isInside(project.parentFolder.parentFolder) {
      guard let bytes = try? text(at: project, limit: FileSystem.sizeLimit) else {
        throw ChangeRefusal("\(project) cannot be read, and may list \(path.fileName); fix it.")
      }
      var change = FileChange(path: project, old: bytes)
      let places = bytes.places(ofName: path.fileName).filter { bytes[safe: $0.lowerBound - 1]?.isASCII("+") != true }
      for offsets in places { change.replace(offsets, with: newPath.fileName) }
      guard !change.isEmpty else { continue }
      let namesakes = facts.sourcePaths.filter {
        $0.fileName == path.fileName && $0.isInside(project.parentFolder.parentFolder)
      }
      guard namesakes.count == 1, newPath.fileName.isASCII else {
        throw ChangeRefusal(
          "The entry of \(path) in \(project) cannot be changed with certainty. Rename it in Xcode, then run `stories-lsp fix`."
        )
      }
      edits.append(change)
    }
    return edits
  }
}

extension UnseenFiles {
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
