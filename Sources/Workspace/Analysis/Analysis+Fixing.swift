import Basics
import SourceModel
import StoryIndex

extension Analysis {
  /// For each folder, how many of its images are neither owned nor judged.
  package func unknownImages(by verdicts: Verdicts) -> [WorkspacePath: Int] {
    var counts = Dictionary(uniqueKeysWithValues: index.folders.map { ($0.path, $0.unknown) })
    for image in verdicts.overruled {
      if verdicts.withdrawn.contains(image) {
        counts[image.parentFolder, default: 0] += 1
      } else if index.orphanReason(of: image) == nil {
        counts[image.parentFolder, default: 0] -= 1
      }
    }
    return counts.filter { $0.value > 0 }
  }

  /// With the files that belong to those images.
  package func changes(moving renames: [PastRename], removing images: [FixPlan.DeadImage]) -> ChangeSet {
    let moves = renames.flatMap(\.moves)
    return ChangeSet(
      moves: moves + index.companions(of: moves, evidence: self), removals: images.map(\.path).flatMap(files(ofImage:)))
  }

  /// The open documents that decide which images are dead, and that differ from the disk. They may yet be discarded.
  var unsavedFiles: [WorkspacePath] {
    let deciding = indexer.files.open.filter {
      kind(ofFile: $0.key)?.isReadAtOnce == true || $0.key == settingsFile.path
    }
    return deciding.compactMap { path, document in
      let saved = try? indexer.files.source.readSettings(path, limit: Document.sizeLimit)
      return saved.flatMap(decodedText).map { String(utf8: $0).lines } == String(utf8: document.bytes).lines
        ? nil : path
    }
  }

  func files(ofImage path: WorkspacePath) -> [WorkspacePath] {
    [path, index.companion(of: path)].compactMap { $0 }
  }
}
