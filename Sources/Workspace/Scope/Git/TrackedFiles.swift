import Basics
import SourceModel

/// The paths that a checkout tracks, as a tree. Few are ever asked about, so names stay packed until then.
final class TrackedFiles {
  enum Entry { case file, folder, submodule }

  private struct Child: Hashable {
    let parent: Int
    let name: String
  }

  private struct Folder {
    /// The names of its files, each followed by a zero.
    var packedNames: [UInt8] = []
    var names: Set<String>?
    var isSubmodule = false
    /// A sparse index does not list what lies in it, so any of that may be tracked.
    var isUnlisted = false
  }

  /// The paths that a sparse checkout leaves out, in the order of the index. A folder is in both lists.
  private(set) var leftOutSources: [WorkspacePath] = []
  private(set) var leftOutImages: [WorkspacePath] = []

  private let ignoresCase: Bool
  /// The first is the top.
  private var folders = [Folder()]
  private var children: [Child: Int] = [:]
  /// Paths come sorted, so most lie in the same folder as the one before.
  private var lastFolderPath: [UInt8] = []
  private var lastFolder = 0

  init(ignoresCase: Bool) { self.ignoresCase = ignoresCase }

  /// A `.folder` stands for all that may lie in it.
  func add(_ path: [UInt8], as entry: Entry) {
    switch entry {
    case .submodule:
      let folder = makeFolder(path[...])
      folders[folder].isSubmodule = true
    case .folder:
      let folder = makeFolder(path[...])
      folders[folder].isUnlisted = true
    case .file:
      let nameStart = path.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
      let folder = makeFolder(path[..<nameStart])
      folders[folder].packedNames += path[nameStart...]
      folders[folder].packedNames.append(0)
    }
  }

  func noteLeftOut(_ bytes: [UInt8], as entry: Entry) {
    let path = WorkspacePath(String(utf8: bytes)).normalizedPath
    guard entry == .file else {
      leftOutSources.append(path)
      leftOutImages.append(path)
      return
    }
    switch FileKind(name: path.fileName, folder: path.parentFolder) {
    case .swift, .otherSource, .storyboard, .prefire: leftOutSources.append(path)
    case .image: leftOutImages.append(path)
    default: break
    }
  }

  /// Nil if nothing is tracked there.
  func entry(at path: WorkspacePath) -> Entry? {
    let names = path.names.map(key)
    var folder = 0
    for (depth, name) in names.enumerated() {
      if folders[folder].isUnlisted { return .file }
      guard let child = children[Child(parent: folder, name: name)] else {
        let isLast = depth == names.count - 1
        return isLast && fileNames(in: folder).contains(name) ? .file : nil
      }
      folder = child
    }
    return folders[folder].isSubmodule ? .submodule : .folder
  }

  private func key(_ name: String) -> String { ignoresCase ? name.diskKey : name }

  private func fileNames(in folder: Int) -> Set<String> {
    if let names = folders[folder].names { return names }
    let names = Set(folders[folder].packedNames.split(separator: 0).map { key(String(utf8: $0)) })
    folders[folder].names = names
    return names
  }

  private func makeFolder(_ path: ArraySlice<UInt8>) -> Int {
    if path.elementsEqual(lastFolderPath) { return lastFolder }
    var folder = 0
    for name in path.split(separator: UInt8(ascii: "/")) {
      let child = Child(parent: folder, name: key(String(utf8: name)))
      if let known = children[child] {
        folder = known
      } else {
        folder = folders.count
        folders.append(Folder())
        children[child] = folder
      }
    }
    lastFolderPath = Array(path)
    lastFolder = folder
    return folder
  }
}
