import Basics

/// What tells a declaration from all others, wherever it stands. Moving one therefore changes nothing.
private struct Identity: Hashable {
  let fullName: String
  let kind: Symbol.Kind
  let labels: Labels
}

private struct Version: Hashable {
  let identity: Identity
  let fingerprint: Name
}

extension SymbolFacts {
  fileprivate var versions: [Version] {
    zip(interface.symbols, bodies).map { symbol, body in
      let identity = Identity(
        fullName: interface.fullName(of: symbol), kind: symbol.kind, labels: symbol.parameters.allowed)
      return Version(identity: identity, fingerprint: body.fingerprint)
    }
  }
}

extension Change {
  private static let systemModules: Set = ["Foundation", "UIKit", "SwiftUI", "Combine", "XCTest", "Testing"]

  private struct Removal {
    let path: WorkspacePath
    let name: String
    let symbol: Symbol
    /// Today's types of its owner's name. Nil for a global.
    let owners: [TypeID]?
  }

  /// Compares the declarations of each changed file with those that it had.
  mutating func addCodeEdits(_ files: [(path: WorkspacePath, old: SymbolFacts?)]) {
    let olds = files.map { $0.old?.versions ?? [] }
    let news = files.map { file in graph.table.fileIndex(at: file.path).map { graph.facts[$0].versions } ?? [] }
    let departed = Set(zip(olds, news).flatMap { Set($0).subtracting($1) })
    let arrived = Set(zip(olds, news).flatMap { Set($1).subtracting($0) })
    var removals: [Removal] = []
    for (file, (old, new)) in zip(files, zip(olds, news)) {
      let first = graph.table.fileIndex(at: file.path).map { graph.table.files[$0].nodes.lowerBound } ?? 0
      let changed = swapsImport(file) ? Array(new.indices) : Self.changed(new, from: old, moved: departed)
      for slot in changed { addEdit(of: first + Node(slot)) }
      guard let facts = file.old else { continue }
      let counts = (old: old.map(\.identity).occurrences, new: new.map(\.identity).occurrences)
      for slot in Self.changed(old, from: new, moved: arrived) {
        noteGlobalEffect(of: slot, in: facts, at: file.path)
        let identity = old[slot].identity
        if counts.new[identity, default: 0] < counts.old[identity, default: 0] {
          removals.append(removal(slot, of: facts, at: file.path))
        }
      }
    }
    addSuccessors(of: removals)
    addFormerUsers(of: removals)
  }

  /// With one module in place of another, any name in the file may mean something else.
  private func swapsImport(_ file: (path: WorkspacePath, old: SymbolFacts?)) -> Bool {
    guard let old = file.old?.imports, let index = graph.table.fileIndex(at: file.path) else { return false }
    let new = graph.facts[index].imports
    return !new.isSubset(of: old) && !old.subtracting(new).isSubset(of: Self.systemModules)
  }

  /// The slots of those that `other` lacks. One that is new to the file may have come, as it was, from another.
  private static func changed(_ versions: [Version], from other: [Version], moved: Set<Version>) -> [Int] {
    let kept = Set(other)
    let known = Set(other.map(\.identity))
    return versions.indices.filter { slot in
      let version = versions[slot]
      return !kept.contains(version) && (known.contains(version.identity) || !moved.contains(version))
    }
  }

  private func removal(_ slot: Int, of facts: SymbolFacts, at path: WorkspacePath) -> Removal {
    let symbol = facts.interface.symbols[slot]
    let scope = symbol.kind == .conformance ? symbol.opened : symbol.scope
    let owners = scope.map { graph.table.types(named: facts.interface.scopes[Int($0)].name) }
    return Removal(path: path, name: facts.fullName(of: slot), symbol: symbol, owners: owners)
  }

  /// An override or a conformance that is gone leaves its type to behave as the inherited code says.
  private mutating func addSuccessors(of removals: [Removal]) {
    let table = graph.table
    for removal in removals {
      for owner in removal.owners ?? [] {
        let edit = Edit(name: removal.name, path: removal.path, node: table.constructed(owner), isDirect: false)
        let isImplicit = ImplicitMembers(of: owner, table).caller(of: removal.symbol) != nil
        if removal.symbol.kind == .conformance || isImplicit { edits.append(edit) }
        guard removal.symbol.kind != .initializer else { continue }
        for base in table.members(named: removal.symbol.name, of: Array(table.types[owner].lineage.dropFirst())) {
          edits.append(Edit(name: edit.name, path: edit.path, node: base, condition: edit.node, isDirect: false))
        }
      }
    }
  }

  /// Code that still has the name now means something else by it, such as another overload or the SDK's.
  private mutating func addFormerUsers(of removals: [Removal]) {
    let table = graph.table
    // The members of a type that is gone went with it. Any other owner that is unknown today belongs to the SDK.
    let goneTypes = Set(removals.filter { $0.symbol.kind == .type }.map(\.name.lastName))
    let named = removals.filter { removal in
      let isOfGoneType =
        removal.owners == [] && goneTypes.contains(removal.name.cut(atLast: ".")?.before.lastName ?? "")
      return !isOfGoneType && removal.symbol.kind != .unnamed && removal.symbol.kind != .conformance
    }
    // An initialiser is called by its type's name.
    let byName = named.grouped {
      $0.symbol.kind == .initializer ? Name($0.name.dropping(".init").lastName) : $0.symbol.name
    }
    guard !byName.isEmpty else { return }
    var found: [Edit] = []
    graph.forEachBody { user, body in
      for reference in body.references {
        for removal in byName[reference.name] ?? [] where mayHaveMeant(removal, reference, in: user) {
          let owners = removal.owners ?? []
          let conditions = owners.isEmpty ? [nil] : owners.map { table.types[$0].isOpen ? nil : table.mentioned($0) }
          found += conditions.map {
            Edit(name: removal.name, path: removal.path, node: user, condition: $0, isDirect: false)
          }
        }
      }
    }
    edits += found
  }

  private func mayHaveMeant(_ removal: Removal, _ reference: Reference, in user: Node) -> Bool {
    let table = graph.table
    let symbol = removal.symbol
    guard symbol.parameters.accepts(reference.arguments), !symbol.isPrivate || table.path(of: user) == removal.path
    else {
      return false
    }
    if symbol.kind == .initializer { return reference.arguments.shape != .notCalled }
    guard let owners = removal.owners else { return reference.receiver != .implied && reference.receiver != .own }
    guard reference.receiver == .none || reference.receiver == .own else {
      return reference.receiver != .implied || symbol.isStatic
    }
    return owners.isEmpty
      || owners.contains { table.types[$0].isOpen || Visibility(from: user, table).levels.joined().contains($0) }
  }
}
