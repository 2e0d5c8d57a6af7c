import SourceModel

/// Which types and protocols inherit from which, by name.
struct Inheritance {
  private var heirs: [String: [String]] = [:]

  mutating func add(_ name: String, parents: [String]) {
    for parent in parents { heirs[parent, default: []].append(name) }
  }

  /// `roots` and every name that inherits from one of them, however indirectly.
  func withHeirs(_ roots: Set<String>) -> Set<String> { reachable(from: roots) { heirs[$0] ?? [] } }

  /// The names here that inherit from a root. Unlike `withHeirs`, it costs the same however many roots there are.
  func heirs(ofAny isRoot: (String) -> Bool) -> Set<String> {
    withHeirs(Set(heirs.filter { isRoot($0.key) }.values.joined()))
  }
}
