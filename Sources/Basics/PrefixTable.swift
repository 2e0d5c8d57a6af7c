/// Numbers filed under strings of bytes. A search costs no more than the length of the text, however many there are.
package struct PrefixTable {
  private struct Node {
    let byte: UInt8
    var firstChild: Int?
    var nextSibling: Int?
    var numbers: [Int] = []
  }

  /// The first is the root, whose key is empty.
  private var nodes = [Node(byte: 0)]

  package init() {}

  package mutating func add(_ number: Int, under key: some Sequence<UInt8>) {
    var node = 0
    for byte in key { node = child(of: node, for: byte) ?? addChild(to: node, for: byte) }
    nodes[node].numbers.append(number)
  }

  /// Calls `visit` with the numbers of each key that `text` starts with, in the order in which they were added.
  package func search(_ text: some Sequence<UInt8>, visit: ([Int]) -> Void) {
    var node = 0
    if !nodes[node].numbers.isEmpty { visit(nodes[node].numbers) }
    for byte in text {
      guard let next = child(of: node, for: byte) else { return }
      node = next
      if !nodes[node].numbers.isEmpty { visit(nodes[node].numbers) }
    }
  }

  /// `search`, from the start of each name in a path.
  package func search(namesOf path: some Collection<UInt8>, visit: ([Int]) -> Void) {
    guard nodes.count > 1 else { return }
    for name in path.split(separator: UInt8(ascii: "/")) { search(name, visit: visit) }
  }

  private func child(of parent: Int, for byte: UInt8) -> Int? {
    var candidate = nodes[parent].firstChild
    while let node = candidate, nodes[node].byte != byte { candidate = nodes[node].nextSibling }
    return candidate
  }

  private mutating func addChild(to parent: Int, for byte: UInt8) -> Int {
    let child = nodes.count
    nodes.append(Node(byte: byte, nextSibling: nodes[parent].firstChild))
    nodes[parent].firstChild = child
    return child
  }
}
