import Basics
import Platform
import SourceModel

/// A source, or a folder of them, of which nothing is known.
package struct UnreadSource {
  package let path: WorkspacePath
  /// Fits after "was not read:".
  package let cause: String
}

// For commands that write. What they leave out matters even where the settings silence the finding.
extension Analysis {
  /// The Swift files, storyboards and folders that could not be read.
  package func unreadSources() -> [UnreadSource] {
    var found = indexer.scope.unlistable.map { UnreadSource(path: $0.key, cause: $0.value.description) }
    for failure in indexer.files.failures() where failure.kind == .swift || failure.kind == .storyboard {
      if !failure.error.isAbsence { found.append(UnreadSource(path: failure.path, cause: failure.error.description)) }
    }
    for (path, entry) in indexer.scope.skipped where entry.mayHoldSource {
      found.append(UnreadSource(path: path, cause: entry.reason))
    }
    for path in indexer.scope.perhapsTracked {
      found.append(UnreadSource(path: path, cause: "Git's index cannot be read, so it may be tracked"))
    }
    for path in indexer.scope.omissions.sources {
      found.append(UnreadSource(path: path, cause: "the sparse checkout leaves it out"))
    }
    return found.sorted { $0.path < $1.path }
  }

  /// The symbolic links to sources and folders that are not also reached without a link.
  package func linkedSources() -> [UnreadSource] {
    guard let folder else { return [] }
    let links = indexer.scope.passedOver.filter { path in
      guard folder.stamp(of: path)?.type == .link, let target = FileSystem.realPath(folder.absolute(path)) else {
        return false
      }
      let isFolder = FileSystem.stamp(of: target)?.type == .folder
      guard isFolder || ["swift", "m", "mm", "storyboard"].contains(path.fileExtension) else { return false }
      guard let inside = target.relative(to: folder.realRoot) else { return true }
      return indexer.scope.folders[inside] == nil && !indexer.files.contains(inside)
    }
    return links.sorted().map { UnreadSource(path: $0, cause: "it is a symbolic link") }
  }

  var interruptedChange: [Finding] {
    guard indexer.files.source.stamp(of: Journal.listPath) != nil, let folder else { return [] }
    // Only git can tell whether the journal came with the repository.
    guard folder.isTrusted else { return [] }
    return ChangeWriter(in: folder).interruption.map { [Finding(.changeInterrupted, path: Journal.listPath, $0)] } ?? []
  }
}
