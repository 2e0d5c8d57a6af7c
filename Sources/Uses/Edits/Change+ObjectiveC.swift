import Basics

// Objective-C is not read, so any story may run any of it, and through it the Swift classes that it names.
extension Change {
  package mutating func noteWays(throughObjectiveC sources: [(path: WorkspacePath, bytes: [UInt8])]) {
    guard untraceable == nil, !edits.isEmpty else { return }
    let table = graph.table
    let named = sources.map { source in
      let words = Set(source.bytes.split { !$0.isLetter && !$0.isDigit && !$0.isASCII("_") }.map(Name.init(bytes:)))
      let types = words.flatMap { table.byName[$0]?.global ?? [] }.compactMap(table.type(openedBy:))
      return types.filter { table.types[$0].keyword == .class }.sorted().flatMap { type in
        [table.constructed(type)] + table.members[Int(type)].filter { !table[$0].isPrivate }
      }
    }
    guard named.contains(where: { !$0.isEmpty }) else { return }
    var finder = EditSearch(for: edits, in: graph)
    guard
      let (source, hits) = zip(sources, finder.nearest(1, from: named, onlyLikely: false)).first(where: { !$1.isEmpty })
    else { return }
    giveUp(on: source.path, "it is not read, and names a class that leads to `\(hits[0].edit.name)`")
  }
}
