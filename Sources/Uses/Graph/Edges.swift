/// Whoever reaches one node also reaches `target`.
struct Edge {
  static let noCondition: Node = -1

  let target: Node
  /// A node that must be reached too, such as the type that implements a method.
  var condition = Self.noCondition
  /// It leads into another type. The distance from a story to an edit is the number of these.
  var isStep = false
  /// False for a guess, and for code that runs only after a tap.
  var isLikely = true
  /// It is listed under its condition, so `condition` is where it starts.
  var isMirrored = false
}

/// Edges by the node that they start at, in one array.
struct EdgeList {
  private var edges: [Edge]
  /// Where the edges of each node start, and where the last ones end.
  private var starts: [Int32]

  init(nodeCount: Int, _ pairs: [(from: Node, edge: Edge)]) {
    starts = Array(repeating: 0, count: nodeCount + 1)
    for pair in pairs { starts[Int(pair.from) + 1] += 1 }
    for node in 0..<nodeCount { starts[node + 1] += starts[node] }
    var next = starts
    edges = Array(repeating: Edge(target: 0), count: pairs.count)
    for pair in pairs {
      edges[Int(next[Int(pair.from)])] = pair.edge
      next[Int(pair.from)] += 1
    }
  }

  subscript(node: Node) -> ArraySlice<Edge> { edges[Int(starts[Int(node)])..<Int(starts[Int(node) + 1])] }
}

/// Collects the edges that follow from declarations alone. Each rule in `Rules` adds its own.
struct DeclaredEdges {
  let table: SymbolTable
  private var pairs: [(from: Node, edge: Edge)] = []

  init(_ table: SymbolTable) {
    self.table = table
    addTypeEdges()
    addImplicitMembers()
    addDispatch()
    addFallbacks()
    addNibs()
    addEntryPoints()
  }

  var list: EdgeList { EdgeList(nodeCount: table.nodeCount, pairs) }

  mutating func add(_ source: Node, to target: Node, isLikely: Bool = true) {
    pairs.append((source, Edge(target: target, isLikely: isLikely)))
  }

  /// Either of the two nodes may be reached last, so the edge is listed under both.
  mutating func add(_ source: Node, to target: Node, if condition: Node, isLikely: Bool = true) {
    pairs.append((source, Edge(target: target, condition: condition, isLikely: isLikely)))
    pairs.append((condition, Edge(target: target, condition: source, isLikely: isLikely, isMirrored: true)))
  }
}
