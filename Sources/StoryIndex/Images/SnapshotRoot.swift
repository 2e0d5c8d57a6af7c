import Basics

/// The folder under which a library keeps its images, such as `__Snapshots__`.
package struct SnapshotRoot {
  let path: WorkspacePath
  /// The names of the folders between it and the images.
  let levels: [String]
  /// Only a snapshot library makes a folder of this name, so all that it holds are snapshots.
  let isLibraryDefault: Bool

  /// Names that teams' own writers use, and that other pictures may have too.
  private static let commonNames: Set = [
    "snapshot", "snapshots", "snapshotresults", "snapshotimages", "referencesnapshots", "goldens", "goldenimages",
    "baselines",
  ]

  /// The root that `folder` is in, or is.
  init?(of folder: WorkspacePath) {
    let names = folder.names
    let library = names.lastIndex(where: Self.isLibraryName)
    guard let index = library ?? names.lastIndex(where: { Self.commonNames.contains(Sanitizer.folded($0)) }) else {
      return nil
    }
    path = WorkspacePath(names[...index].joined(separator: "/"))
    levels = Array(names[(index + 1)...])
    isLibraryDefault = library != nil
  }

  /// Whether a hidden folder of this name holds snapshots, as `.__snapshots__` does.
  package static func isHiddenRoot(_ name: String) -> Bool {
    // A file server's `.snapshot` holds copies of the whole project.
    name.hasPrefix(".") && (isLibraryName(name) || name.diskKey == ".snapshots")
  }

  /// Whether this path is a root, or lies in one.
  package static func contains(_ path: WorkspacePath) -> Bool { SnapshotRoot(of: path) != nil }

  /// The same for a root that only a snapshot library makes.
  package static func containsForSure(_ path: WorkspacePath) -> Bool {
    path.names.dropLast().contains(where: isLibraryName)
  }

  /// The folder that holds the root of this path, or else the path's own folder.
  package static func parent(of path: WorkspacePath) -> WorkspacePath {
    SnapshotRoot(of: path)?.parent ?? path.parentFolder
  }

  package static func isLibraryName(_ name: String) -> Bool {
    let key = name.diskKey
    return key.includes("__snapshots__") || key.includes("referenceimages")
  }

  /// The folder that holds it.
  var parent: WorkspacePath { path.parentFolder }

  /// What its name adds to the library's, as `x86` in `__Snapshots__x86__`.
  var qualifier: String? {
    let name = path.fileName
    guard let rest = name.withoutDiskPrefix("__Snapshots__") ?? name.withoutDiskPrefix("ReferenceImages") else {
      return nil
    }
    return rest.pieces("_").filter { $0 != "64" }.joined(separator: "_").nonEmpty
  }
}
