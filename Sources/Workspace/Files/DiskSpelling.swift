import Basics

/// Finds how the disk spells a path. A Mac's disk ignores case, so git and users may have another spelling.
struct DiskSpelling {
  private let folder: DiskFolder
  /// By the folder, and by each name's `diskKey`.
  private var names: [WorkspacePath: [String: [String]]] = [:]

  init(_ folder: DiskFolder) { self.folder = folder }

  /// Nil if nothing is there, in any case.
  mutating func spelling(of path: WorkspacePath) -> WorkspacePath? {
    var spelt = WorkspacePath.root
    for name in path.names {
      let namesakes = names(in: spelt)[name.diskKey] ?? []
      guard let found = namesakes.first(where: { $0 == name }) ?? namesakes.only else { return nil }
      spelt = spelt.appendingPath(found)
    }
    return spelt
  }

  private mutating func names(in path: WorkspacePath) -> [String: [String]] {
    if let known = names[path] { return known }
    let listed = folder.readableEntries(of: path).map(\.name).grouped(by: \.diskKey)
    names[path] = listed
    return listed
  }
}
