import Basics
import SourceModel

extension StoryIndex {
  /// The moves of the files that belong to these images: Emerge's descriptions, and the text snapshots of a renamed test.
  package func companions(of moves: [ChangeSet.Move], evidence: some StoryEvidence) -> [ChangeSet.Move] {
    var found: [ChangeSet.Move] = []
    for move in moves where lookups.facts.sidecars[move.from] != nil {
      found.append(ChangeSet.Move(from: move.from.describingFile, to: move.to.describingFile))
    }
    let plain = moves.filter { lookups.facts.sidecars[$0.from] == nil && $0.from.parentFolder == $0.to.parentFolder }
    for (folder, own) in plain.grouped(by: \.from.parentFolder).sorted(by: { $0.key < $1.key }) {
      guard lookups.testFolders[folder] != nil else { continue }
      let testNames = own.map { (Image(path: $0.from).testName, Image(path: $0.to).testName) }.filter { $0 != $1 }
      let newNames = Dictionary(testNames) { first, _ in first }
      for name in evidence.fileNames(in: folder).sorted() where !isImageName(name) {
        guard let (testName, rest) = name.cut(atFirst: "."), let newName = newNames[testName] else { continue }
        found.append(ChangeSet.Move(from: folder.appendingPath(name), to: folder.appendingPath(newName + "." + rest)))
      }
    }
    return found
  }

  /// The file in which Emerge describes this image, if there is one.
  package func companion(of image: WorkspacePath) -> WorkspacePath? {
    lookups.facts.sidecars[image] == nil ? nil : image.describingFile
  }
}

extension WorkspacePath {
  fileprivate var describingFile: WorkspacePath { parentFolder.appendingPath(stem + ".json") }
}
