/// Which types and protocols inherit from which, by name.
struct Inheritance {
  private var heirs: [String: [String]] = [:]

  mutating func add(_ name: String, parents: [String]) {
    for parent in parents { heirs[parent, default: []].append(name) }
  }

  /// `roots` and every name that inherits from one of them, however indirectly.
  func withHeirs(_ roots: Set<String>) -> Set<String> { reachable(from: roots, through: heirs) }
}

/// `roots` and every name that a chain of `edges` leads to from one of them.
func reachable(from roots: Set<String>, through edges: [String: [String]]) -> Set<String> {
  guard !edges.isEmpty else { return roots }
  var found = roots
  var pending = Array(roots)
  while let name = pending.popLast() {
    for next in edges[name, default: []] where found.insert(next).inserted { pending.append(next) }
  }
  return found
}
