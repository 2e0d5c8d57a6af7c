/// The edges that start at the code of one file's symbols.
///
/// Those of a symbol are found when a search first comes to it. They depend only on what this was made with.
final class CodeEdges {
  private let facts: SymbolFacts
  private let resolver: Resolver
  private let first: Node
  private var known: [[Edge]?] = []

  init(_ facts: SymbolFacts, file: Int, resolver: Resolver) {
    self.facts = facts
    self.resolver = resolver
    first = resolver.table.files[file].nodes.lowerBound
  }

  func edges(from symbol: Node) -> [Edge] {
    let slot = Int(symbol - first)
    if known.isEmpty { known = Array(repeating: nil, count: facts.bodies.count) }
    if let edges = known[slot] { return edges }
    let edges = findEdges(of: facts.bodies[slot], in: symbol)
    known[slot] = edges
    return edges
  }

  private func findEdges(of body: SymbolBody, in symbol: Node) -> [Edge] {
    let table = resolver.table
    let ownTypes = table.context(of: symbol).map { table.types[$0].lineage } ?? []
    // A test's helpers are no nearer to an edit than the test.
    let isStep = { (type: TypeID) in table.types[type].zone != .tests && !ownTypes.contains(type) }
    var edges: [Edge] = []
    for (reference, meaning) in zip(body.references, resolver.meanings(of: body, in: symbol)) {
      let isLikely = !reference.isDeferred
      for target in meaning.symbols {
        let isOwn = table.zone(of: target) == .tests || table.owner(of: target).map(ownTypes.contains) == true
        edges.append(Edge(target: target, isStep: !isOwn, isLikely: isLikely))
      }
      for type in meaning.types {
        edges.append(Edge(target: table.mentioned(type), isStep: isStep(type), isLikely: isLikely))
      }
      for type in meaning.constructed {
        edges.append(Edge(target: table.constructed(type), isStep: isStep(type), isLikely: isLikely))
      }
      for guess in meaning.guesses { edges.append(Edge(target: guess, isStep: true, isLikely: false)) }
    }
    for literal in table.nibsByStem.isEmpty ? [] : body.literals {
      for nib in table.nibsByStem[literal] ?? [] { edges.append(Edge(target: nib)) }
    }
    return edges
  }
}
