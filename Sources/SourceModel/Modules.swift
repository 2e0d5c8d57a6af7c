import Basics

/// The folder that stands for a file's build target: `Sources/X`, else the one where its path leaves `folder`'s.
package func module(of path: String, seenFrom folder: String) -> String {
  let names = path.parentFolder.pieces("/")
  let folderNames = folder.pieces("/")
  let shared = zip(names, folderNames).prefix { $0 == $1 }.count
  // `App/Sources` is one Xcode target, and `Sources` anywhere else holds the targets of a package.
  guard let sources = names.dropFirst(shared).firstIndex(of: "Sources"), sources != shared + 1 else {
    return names.prefix(shared + 1).joined(separator: "/")
  }
  // Where `Tests/Feature/Cart` mirrors `Sources/Feature/Cart`, the targets lie that deep.
  let testFolders = folderNames.dropFirst(shared + 1).prefix { $0 != "__Snapshots__" }
  let mirrored = zip(names.dropFirst(sources + 1), testFolders).prefix { $0 == $1 }.count
  let depth = max(1, min(mirrored + 1, testFolders.count))
  return names.prefix(sources + 1 + depth).joined(separator: "/")
}

/// The items whose paths share the most leading folders with `path`.
package func closest<Item>(_ items: [Item], to path: String, pathOf: (Item) -> String) -> [Item] {
  guard items.count > 1 else { return items }
  let pieces = path.pieces("/")
  let scores = items.map { zip(pathOf($0).pieces("/"), pieces).prefix { $0 == $1 }.count }
  let best = scores.max()
  return zip(items, scores).filter { $1 == best }.map(\.0)
}
