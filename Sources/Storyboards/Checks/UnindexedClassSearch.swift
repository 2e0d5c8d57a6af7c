import Basics
import SourceModel

/// Looks for classes where the index does not: in Objective-C, dependencies, templates and what Git ignores.
struct UnindexedClassSearch<Workspace: UnindexedFiles> {
  private let workspace: Workspace
  private let paths: Set<WorkspacePath>

  init(_ workspace: Workspace) {
    self.workspace = workspace
    paths = Set(workspace.unindexedCode())
  }

  /// The suspects that can be nowhere. A file that cannot be read may hold any of them.
  func missing(among suspects: Set<ClassChecker.Suspect>) -> Set<ClassChecker.Suspect> {
    var names = Set(suspects.map { Array($0.name.utf8)[...] })
    var files = Set(suspects.map(\.path))
    for path in paths where !names.isEmpty {
      guard let bytes = workspace.bytes(ofFile: path) else { return [] }
      if path.fileExtension == "pbxproj" {
        guard let project = XcodeProject(path: path, bytes: bytes) else { return [] }
        if project.listsAbsentSwift(exists: exists) { files = files.filter { !project.includesAny(of: [$0]) } }
      } else {
        names.subtract(bytes.split { !Self.isInName($0) })
      }
    }
    return suspects.filter { files.contains($0.path) && names.contains(Array($0.name.utf8)[...]) }
  }

  private func exists(_ path: WorkspacePath) -> Bool { paths.contains(path) || workspace.kind(ofFile: path) != nil }

  private static func isInName(_ byte: UInt8) -> Bool {
    byte.isLetter || byte.isDigit || byte.isASCII("_") || !byte.isASCII
  }
}
