/// A YAML value with its place. Scalars stay text: only the reader knows which type is wanted.
struct YAMLNode {
  struct Pair {
    let key: YAMLNode
    let value: YAMLNode
  }

  enum Value {
    /// A plain scalar has no quotes.
    case scalar(String, isPlain: Bool)
    case list([YAMLNode])
    case map([Pair])
  }

  private static let spellingsOfNull = ["", "~", "null", "Null", "NULL"]

  let value: Value
  /// Byte offsets.
  let offsets: Range<Int>

  var isNull: Bool {
    guard case .scalar(let text, isPlain: true) = value else { return false }
    return Self.spellingsOfNull.contains(text)
  }

  var text: String? {
    guard case .scalar(let text, _) = value, !isNull else { return nil }
    return text
  }

  var list: [YAMLNode]? {
    guard case .list(let elements) = value else { return nil }
    return elements
  }

  var pairs: [Pair]? {
    guard case .map(let pairs) = value else { return nil }
    return pairs
  }

  subscript(key: String) -> YAMLNode? { pairs?.last { $0.key.text == key }?.value }
}

struct YAMLError: Error {
  let offset: Int
  let message: String
}
