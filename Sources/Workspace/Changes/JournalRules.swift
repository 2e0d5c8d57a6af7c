import Basics
import StoryIndex

/// Tells whether a journal lists only changes of the kinds that we make. One may have come in an archive, where
/// undoing it could plant a program, or move a secret to where it gets published.
struct JournalRules {
  private static let textExtensions: Set = ["swift", "storyboard", "strings", "xcstrings", "pbxproj"]

  private let entries: [Journal.Entry]
  /// The journal's images, by their `testPath`.
  private let images: [WorkspacePath: [Journal.Entry]]

  init(_ entries: [Journal.Entry]) {
    self.entries = entries
    images = entries.filter { isImageName($0.path.fileName) }.grouped(by: \.path.testPath)
  }

  var firstForeignEntry: Journal.Entry? {
    // With a path in two entries, one step could prepare the ground for the next.
    var seen: Set<WorkspacePath> = []
    return entries.first { entry in
      let paths = [entry.path, entry.movedFrom].compactMap { $0 }
      return !paths.allSatisfy { seen.insert($0).inserted } || !couldBeOurs(entry)
    }
  }

  private func couldBeOurs(_ entry: Journal.Entry) -> Bool {
    let path = entry.path
    if let source = entry.movedFrom {
      guard source.fileExtension == path.fileExtension else { return false }
      return isImageName(path.fileName) || isCompanion(entry)
    }
    // An image is replaced or removed, or made among snapshots. A text is made or edited.
    if isImageName(path.fileName) { return entry.before != nil || SnapshotRoot.contains(path.parentFolder) }
    if path.fileExtension == "swift", entry.before == nil || entry.after == nil {
      guard isHalfOfRename(entry) else { return false }
    } else if entry.after == nil {
      return entry.before != nil && isSidecar(path)
    }
    return Self.textExtensions.contains(path.fileExtension) && !path.names.contains { $0.hasPrefix(".") }
  }

  /// A file of tests is renamed by making one and removing the other, in one folder.
  private func isHalfOfRename(_ entry: Journal.Entry) -> Bool {
    let sources = entries.filter { $0.path.fileExtension == "swift" }
    guard let made = sources.filter({ $0.before == nil }).only, let removed = sources.filter({ $0.after == nil }).only
    else { return false }
    return made.path != removed.path && made.path.parentFolder == removed.path.parentFolder
  }

  /// Whether it is an image's description or a text snapshot. Outside the folders of snapshots, it must move as an image does.
  private func isCompanion(_ entry: Journal.Entry) -> Bool {
    guard let source = entry.movedFrom, !source.fileName.hasPrefix(".") else { return false }
    if SnapshotRoot.contains(source.parentFolder), SnapshotRoot.contains(entry.path.parentFolder) { return true }
    let movesAlike = images[entry.path.testPath]?.contains { image in
      image.movedFrom?.testPath == source.testPath
    }
    guard movesAlike == true else { return false }
    return isSidecar(entry.path) || source.fileExtension == "txt"
  }

  private func isSidecar(_ path: WorkspacePath) -> Bool {
    path.fileExtension == "json" && images[path.testPath]?.contains { $0.path == path.imageOfSidecar } == true
  }
}
