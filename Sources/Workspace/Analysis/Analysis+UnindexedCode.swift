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
      for entry in indexer.files.source.readableEntries(of: folder) where !entry.name.hasPrefix(".") {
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

  package func bytes(ofFile path: WorkspacePath) -> [UInt8]? { try? text(at: path, limit: FileSystem.sizeLimit) }

  private static func mayHoldCode(_ folder: WorkspacePath) -> Bool {
    folder.fileExtension != "xcassets" && !foldersWithoutOwnCode.contains(folder.fileName)
  }
}
