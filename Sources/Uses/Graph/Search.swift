/// A breadth-first search from up to 64 stories at once, each of which is one bit.
///
/// Stories cannot share a result, since an edge's condition may hold for one and not for the next.
struct Search {
  typealias Stories = UInt64

  /// Some stories first came to a node from `source`.
  private struct Arrival {
    let source: Node
    let stories: Stories
    /// The node's arrival before this one.
    let earlier: Int32
  }

  private struct State {
    var reached: Stories = 0
    /// Those that have yet to follow its edges inside the type, and those that have yet to take its steps.
    var pending: Stories = 0
    var pendingSteps: Stories = 0
    var lastArrival: Int32 = -1
  }

  static let batchSize = Stories.bitWidth
  private static let start: Node = -1

  /// The nodes that any story has reached.
  private(set) var visited: [Node] = []
  private let graph: UseGraph
  private var states: [State]
  private var arrivals: [Arrival] = []
  private var queue: [Node] = []
  private var onlyLikely = false

  init(_ graph: UseGraph) {
    self.graph = graph
    states = Array(repeating: State(), count: graph.table.nodeCount)
  }

  func stories(reaching node: Node) -> Stories { states[Int(node)].reached }

  /// After each number of steps, `isFinished` returns the stories that need go no further.
  mutating func run(
    from roots: some Collection<[Node]>, onlyLikely: Bool = false, mostSteps: Int = .max,
    isFinished: (Search, _ steps: Int) -> Stories = { _, _ in 0 }
  ) {
    reset()
    self.onlyLikely = onlyLikely
    for (bit, nodes) in roots.enumerated() {
      for node in nodes { reach(node, from: Self.start, by: 1 << Stories(bit)) }
    }
    var active = Stories.max
    var steps = 0
    while !queue.isEmpty {
      let frontier = followEdgesInsideTypes()
      active &= ~isFinished(self, steps)
      guard steps < mostSteps else { return }
      steps += 1
      for node in frontier {
        let stories = states[Int(node)].pendingSteps & active
        states[Int(node)].pendingSteps = 0
        if stories != 0 { follow(graph.codeEdges(from: node)[...], from: node, steps: true, by: stories) }
      }
    }
  }

  /// One shortest way from the story's start to a node that it has reached.
  func way(to node: Node, ofStory bit: Int) -> [Node] {
    var way: [Node] = []
    var current = node
    while current != Self.start {
      way.append(current)
      var arrival = arrivals[Int(states[Int(current)].lastArrival)]
      while arrival.stories & 1 << Stories(bit) == 0 { arrival = arrivals[Int(arrival.earlier)] }
      current = arrival.source
    }
    return way.reversed()
  }

  /// Only what was touched is cleared, so that many small searches do not each cost as much as the workspace.
  private mutating func reset() {
    for node in visited { states[Int(node)] = State() }
    visited.removeAll(keepingCapacity: true)
    arrivals.removeAll(keepingCapacity: true)
    queue.removeAll(keepingCapacity: true)
  }

  /// Empties the queue, and returns the nodes that were in it.
  private mutating func followEdgesInsideTypes() -> [Node] {
    var frontier: [Node] = []
    var next = 0
    while next < queue.count {
      let node = queue[next]
      next += 1
      let stories = states[Int(node)].pending
      states[Int(node)].pending = 0
      if states[Int(node)].pendingSteps == 0 { frontier.append(node) }
      states[Int(node)].pendingSteps |= stories
      follow(graph.declaredEdges[node], from: node, steps: false, by: stories)
      follow(graph.codeEdges(from: node)[...], from: node, steps: false, by: stories)
    }
    queue.removeAll(keepingCapacity: true)
    return frontier
  }

  @inline(__always)
  private mutating func follow(_ edges: ArraySlice<Edge>, from node: Node, steps: Bool, by stories: Stories) {
    for edge in edges {
      guard edge.isStep == steps, edge.isLikely || !onlyLikely else { continue }
      let allowed = edge.condition == Edge.noCondition ? stories : stories & states[Int(edge.condition)].reached
      reach(edge.target, from: edge.isMirrored ? edge.condition : node, by: allowed)
    }
  }

  @inline(__always)
  private mutating func reach(_ node: Node, from source: Node, by stories: Stories) {
    var state = states[Int(node)]
    let new = stories & ~state.reached
    guard new != 0 else { return }
    if state.reached == 0 { visited.append(node) }
    if state.pending == 0 { queue.append(node) }
    arrivals.append(Arrival(source: source, stories: new, earlier: state.lastArrival))
    state.reached |= new
    state.pending |= new
    state.lastArrival = Int32(truncatingIfNeeded: arrivals.count - 1)
    states[Int(node)] = state
  }
}

extension Search.Stories {
  /// The positions of its bits.
  var members: some Sequence<Int> {
    sequence(state: self) { rest -> Int? in
      guard rest != 0 else { return nil }
      defer { rest &= rest - 1 }
      return rest.trailingZeroBitCount
    }
  }
}
