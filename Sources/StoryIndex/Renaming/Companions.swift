import Basics
import SourceModel

extension StoryIndex {
  /// The moves of the files that belong to these images: Emerge's descriptions, and the text snapshots of a renamed test.
  package func companions(of moves: [ChangeSet.Move], evidence: some StoryEvidence) -> [ChangeSet.Move] {
    var found: [ChangeSet.Move] = []
    for move in moves where facts.sidecars[move.from] != nil {
      found.append(ChangeSet.Move(from: move.from.describingFile, to: move.to.describingFile))
    }
    let plain = moves.filter { facts.sidecars[$0.from] == nil }
    for (folder, own) in plain.grouped(by: \.from.parentFolder).sorted(by: { $0.key < $1.key }) {
      guard lookups.testFolders[folder] != nil else { continue }
      let starts = own.map {
        (Image(path: $0.from).testName, $0.to.parentFolder.appendingPath(Image(path: $0.to).testName))
      }
      let newStarts = Dictionary(starts) { first, _ in first }
      // Where all images go to one other folder under their own names, so do the tests that record only text.
      let isWhole =
        own.count == lookups.folder(at: folder)?.images.count && own.allSatisfy { $0.from.fileName == $0.to.fileName }
      let newFolder = isWhole && SnapshotRoot.contains(folder) ? Set(own.map(\.to.parentFolder)).only : nil
      for name in evidence.fileNames(in: folder).sorted() where !isImageName(name) {
        guard let (testName, rest) = name.cut(atFirst: "."), !testName.isEmpty,
          let start = newStarts[testName] ?? newFolder?.appendingPath(testName), start != folder.appendingPath(testName)
        else { continue }
        found.append(ChangeSet.Move(from: folder.appendingPath(name), to: WorkspacePath(start.text + "." + rest)))
      }
    }
    return found
  }

  /// The file in which Emerge describes this image, if there is one.
  package func companion(of image: WorkspacePath) -> WorkspacePath? {
    facts.sidecars[image] == nil ? nil : image.describingFile
  }
}

extension WorkspacePath {
  fileprivate var describingFile: WorkspacePath { parentFolder.appendingPath(stem + ".json") }
}
