import Basics

/// What one symbol's code can name.
///
/// A bare name means a member of an enclosing type or of its ancestors, and only then a global. A private name stays in
/// its file.
struct Visibility {
  let table: SymbolTable
  let file: Int
  /// For each type around the code, innermost first, the types whose members are in scope through it.
  let levels: [[TypeID]]
  /// The types in the `where` clause around the code. One of them may be what `Self` is.
  let constraints: [TypeID]

  init(from symbol: Node, _ table: SymbolTable) {
    self.table = table
    file = table.fileIndex(of: symbol)
    var levels = table.types.enclosing(table.context(of: symbol)).map { table.types[$0].lineage }
    let scope = table[symbol].scope
    constraints = scope.map { [file] in table.types.constraints[file][Int($0)] } ?? []
    if !levels.isEmpty { levels[0] += constraints.flatMap { table.types[$0].lineage } }
    self.levels = levels
  }

  func visible(_ candidates: [Node], taking arguments: Arguments = Arguments()) -> [Node] {
    guard !candidates.isEmpty else { return [] }
    let fitting = candidates.filter { candidate in
      let isHidden = table[candidate].isPrivate && table.fileIndex(of: candidate) != file
      return !isHidden && table[candidate].parameters.accepts(arguments)
    }
    guard fitting.contains(where: { table.zone(of: $0) != .production }) else { return fitting }
    let seen = fitting.filter { table.files[file].sees(table.zone(of: $0)) }
    // Tests may run in a demo app, and use its types.
    return seen.isEmpty ? fitting.filter { table.zone(of: $0).isUncertain && !table.isAddedByDemo($0) } : seen
  }

  func inScope(_ namesakes: SymbolTable.Namesakes, taking arguments: Arguments) -> [Node] {
    for level in levels {
      let members = visible(table.members(namesakes, of: level), taking: arguments)
      if !members.isEmpty { return members }
    }
    return []
  }

  /// A file's own type hides all others, and a module's hides those that it imports.
  func global(_ namesakes: SymbolTable.Namesakes, taking arguments: Arguments) -> [Node] {
    let all = visible(namesakes.global, taking: arguments)
    let own = all.filter { table.fileIndex(of: $0) == file && table[$0].kind == .type }
    guard own.isEmpty else { return own }
    guard all.count > 1, all.allSatisfy({ table[$0].kind == .type }) else { return all }
    return Array(all.nearest(to: table.files[file].path, pathOf: table.path))
  }

  func members(_ namesakes: SymbolTable.Namesakes, of types: [TypeID], taking arguments: Arguments) -> [Node] {
    let owners =
      types.only.map { table.types[$0].lineage } ?? types.flatMap { table.types[$0].lineage }.uniqued()
    return visible(table.members(namesakes, of: owners), taking: arguments)
  }

  /// `outer` has the types that its qualifier means. It is empty for a bare name, and after a module's.
  func types(named name: Name, inside outer: [TypeID]) -> [TypeID] {
    var found: [Node] = []
    if let namesakes = table.byName[name] {
      found =
        outer.isEmpty ? inScope(namesakes, taking: Arguments()) : members(namesakes, of: outer, taking: Arguments())
      if found.isEmpty, outer.isEmpty { found = global(namesakes, taking: Arguments()) }
    }
    let types = found.compactMap(table.type(openedBy:)).uniqued()
    return types.isEmpty ? [table.types.external[name]].compactMap { $0 } : types
  }
}
