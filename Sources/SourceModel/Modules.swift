import Basics

/// The folder that stands for a file's build target: `Sources/X`, else the one where its path leaves `folder`'s.
package func module(of path: WorkspacePath, seenFrom folder: WorkspacePath) -> WorkspacePath {
  let names = path.parentFolder.names
  let folderNames = folder.names
  let shared = sharedPrefixCount(names, folderNames)
  // `App/Sources` is one Xcode target, and `Sources` anywhere else holds the targets of a package.
  guard let sources = names.dropFirst(shared).firstIndex(of: "Sources"), sources != shared + 1 else {
    return WorkspacePath(names.prefix(shared + 1).joined(separator: "/"))
  }
  // Where `Tests/Feature/Cart` mirrors `Sources/Feature/Cart`, the targets lie that deep.
  let testFolders = folderNames.dropFirst(shared + 1).prefix { $0 != "__Snapshots__" }
  let mirrored = sharedPrefixCount(names.dropFirst(sources + 1), testFolders)
  let depth = max(1, min(mirrored + 1, testFolders.count))
  return WorkspacePath(names.prefix(sources + 1 + depth).joined(separator: "/"))
}

/// `module(of:seenFrom:)` for many files. It is worked out once for each of their folders.
package final class ModuleGuesses {
  private let viewpoint: WorkspacePath
  private var byFolder: [WorkspacePath: WorkspacePath] = [:]

  package init(seenFrom viewpoint: WorkspacePath) { self.viewpoint = viewpoint }

  package func module(of path: WorkspacePath) -> WorkspacePath {
    let folder = path.parentFolder
    if let known = byFolder[folder] { return known }
    let guess = SourceModel.module(of: path, seenFrom: viewpoint)
    byFolder[folder] = guess
    return guess
  }
}
