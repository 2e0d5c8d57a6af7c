import Basics
import Platform
import SourceModel

// Where a class may be declared that the index does not know.
extension Analysis {
  private static let codeExtensions: Set = ["swift", "h", "m", "mm", "stencil", "swifttemplate", "gyb", "pbxproj"]
  /// Large, and with nothing that a target builds as its own.
  private static let foldersWithoutOwnCode: Set = ["DerivedData", "node_modules"]

  /// Takes a walk of its own, which enters the folders that Git ignores.
  package func unindexedCode() -> [WorkspacePath] {
    var found: [WorkspacePath] = []
    var pending = [WorkspacePath.root]
    while let folder = pending.popLast() {
      let entries = indexer.files.source.readableEntries(of: folder)
      if entries.contains(where: { $0.name == ".git" }), isAnotherWorktree(folder) { continue }
      for entry in entries where !entry.name.hasPrefix(".") {
        let path = folder.appendingPath(entry.name)
        if entry.type == .folder {
          if Self.mayHoldCode(path) { pending.append(path) }
        } else if entry.type == .file, Self.codeExtensions.contains(path.fileExtension), kind(ofFile: path) != .swift {
          found.append(path)
        }
      }
    }
    return found
  }

  /// The project's own Swift and Objective-C among `unindexedCode`.
  package func unindexedOwnCode() -> [WorkspacePath] {
    unindexedCode().filter { path in
      ["swift", "m", "mm"].contains(path.fileExtension)
        && !path.names.contains(where: ScopeRules.vendorFolders.contains)
    }
  }

  package func bytes(ofFile path: WorkspacePath) -> [UInt8]? { try? text(at: path, limit: FileSystem.sizeLimit) }

  /// It holds another revision of the project. A clone may be a dependency, and is searched.
  private func isAnotherWorktree(_ folder: WorkspacePath) -> Bool {
    guard !folder.isRoot, indexer.scope.checkouts.own[folder] == nil else { return false }
    return indexer.files.source.checkout(at: folder, reusing: nil)?.isLinkedWorktree == true
  }

  private static func mayHoldCode(_ folder: WorkspacePath) -> Bool {
    folder.fileExtension != "xcassets" && !foldersWithoutOwnCode.contains(folder.fileName)
  }
}
