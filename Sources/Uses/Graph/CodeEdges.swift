/// The edges that start at the code of one file's symbols.
struct CodeEdges {
  private(set) var list = EdgeList()
  private let table: SymbolTable
  private var edges: [Edge] = []
  private var ownTypes: [TypeID] = []

  init(_ facts: SymbolFacts, file: Int, resolver: Resolver) {
    table = resolver.table
    for (node, body) in zip(table.files[file].nodes, facts.bodies) {
      edges.removeAll(keepingCapacity: true)
      ownTypes = table.context(of: node).map { table.types.all[Int($0)].lineage } ?? []
      for (reference, meaning) in zip(body.references, resolver.meanings(of: body, in: node)) {
        add(meaning, isLikely: !reference.isDeferred)
      }
      for literal in table.nibsByStem.isEmpty ? [] : body.literals {
        for nib in table.nibsByStem[literal] ?? [] { edges.append(Edge(target: nib)) }
      }
      list.appendNode(edges)
    }
  }

  private mutating func add(_ meaning: Meaning, isLikely: Bool) {
    for symbol in meaning.symbols {
      let isStep = table.zone(of: symbol) != .tests && table.owner(of: symbol).map(ownTypes.contains) != true
      edges.append(Edge(target: symbol, isStep: isStep, isLikely: isLikely))
    }
    for type in meaning.types {
      edges.append(Edge(target: table.mentioned(type), isStep: isStep(to: type), isLikely: isLikely))
    }
    for type in meaning.constructed {
      edges.append(Edge(target: table.constructed(type), isStep: isStep(to: type), isLikely: isLikely))
    }
    for guess in meaning.guesses { edges.append(Edge(target: guess, isStep: true, isLikely: false)) }
  }

  /// A test's helpers are no nearer to an edit than the test.
  private func isStep(to type: TypeID) -> Bool { table.types.all[Int(type)].zone != .tests && !ownTypes.contains(type) }
}
