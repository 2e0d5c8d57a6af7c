import Basics
import Platform

// Files that the index leaves out. They are listed anew each time, for the few answers that must rule them out.
extension Analysis {
  /// The files of dependencies and of excluded folders.
  package func unindexedFiles() -> [WorkspacePath] { files(below: scope.excluded + scope.dependencyFolders) }

  /// Objective-C, and the Swift and storyboards that the settings leave out.
  package func unindexedSources() -> [WorkspacePath] {
    let objectiveC: Set = ["m", "mm"]
    let sources = objectiveC.union(["swift", "storyboard"])
    let inScope = scope.folders.keys.flatMap { folder in
      source.readableEntries(of: folder).map { folder.appendingPath($0.name) }
    }
    let excluded = files(below: Array(scope.excluded))
    let found = inScope.filter { objectiveC.contains($0.fileExtension) }
    return (found + excluded.filter { sources.contains($0.fileExtension) }).sorted()
  }

  /// The `project.pbxproj` of each Xcode project.
  package func projectFiles() -> [WorkspacePath] {
    let projects = scope.folders.keys.filter { $0.fileExtension == "xcodeproj" }
    return projects.map { $0.appendingPath("project.pbxproj") }.filter { source.stamp(of: $0) != nil }
  }

  private var scope: Scope { indexer.scope }

  private var source: any FileSource { indexer.files.source }

  /// `paths` themselves, and all files in those that are folders.
  private func files(below paths: [WorkspacePath]) -> [WorkspacePath] {
    var found = paths
    var pending = paths.filter { $0.fileExtension != "swift" && !scope.passedOver.contains($0) }
    while let folder = pending.popLast() {
      for entry in source.readableEntries(of: folder) where !entry.name.hasPrefix(".") {
        let path = folder.appendingPath(entry.name)
        if entry.type == .folder {
          pending.append(path)
        } else {
          found.append(path)
        }
      }
    }
    return found
  }
}
