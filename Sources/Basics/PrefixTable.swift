/// Numbers filed under strings of bytes. A search costs no more than the length of the text, however many there are.
package struct PrefixTable {
  /// It holds no reference, so that a search counts none.
  private struct Node {
    let byte: UInt8
    var firstChild: Int?
    var nextSibling: Int?
    var hasNumbers = false
  }

  /// The first is the root, whose key is empty.
  private var nodes = [Node(byte: 0)]
  /// By node.
  private var numbers: [Int: [Int]] = [:]

  package init() {}

  package mutating func add(_ number: Int, under key: some Sequence<UInt8>) {
    var node = 0
    for byte in key { node = child(of: node, for: byte) ?? addChild(to: node, for: byte) }
    nodes[node].hasNumbers = true
    numbers[node, default: []].append(number)
  }

  /// Calls `visit` with the numbers of each key that `text` starts with, in the order in which they were added.
  package func search(_ text: UnsafeBufferPointer<UInt8>, visit: ([Int]) -> Void) { follow(text, visit: visit) }

  /// `search`, for keys that were added in reverse.
  package func search(endOf text: UnsafeBufferPointer<UInt8>, visit: ([Int]) -> Void) {
    follow(text.reversed(), visit: visit)
  }

  /// `search`, from the start of each name in a path.
  package func search(namesOf path: UnsafeBufferPointer<UInt8>, visit: ([Int]) -> Void) {
    guard nodes.count > 1 else { return }
    for start in path.indices where start == 0 || path[start - 1].isASCII("/") {
      follow(path[start...].lazy.prefix { !$0.isASCII("/") }, visit: visit)
    }
  }

  private func follow(_ text: some Sequence<UInt8>, visit: ([Int]) -> Void) {
    var node = 0
    if nodes[node].hasNumbers { visit(numbers[node] ?? []) }
    for byte in text {
      guard let next = child(of: node, for: byte) else { return }
      node = next
      if nodes[node].hasNumbers { visit(numbers[node] ?? []) }
    }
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
