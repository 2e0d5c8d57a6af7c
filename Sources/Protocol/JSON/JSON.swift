/// A JSON value. Objects keep their order, so equal input gives equal bytes.
package enum JSON: Equatable, Sendable {
  case null
  case bool(Bool)
  case int(Int)
  /// Any other number, as it was written.
  case number(String)
  case string(String)
  case array([JSON])
  case object([Member])

  package struct Member: Equatable, Sendable {
    package let key: String
    package var value: JSON

    package init(_ key: String, _ value: JSON) {
      self.key = key
      self.value = value
    }
  }

  /// The member's value, or nil if it is absent. That differs from null only in a few places, such as a request's id.
  package func member(_ key: String) -> JSON? { members?.last { $0.key == key }?.value }

  /// An absent member reads as null. Setting a member of what is no object makes it one.
  package subscript(key: String) -> JSON {
    get { member(key) ?? .null }
    set {
      var members = members ?? []
      if let index = members.firstIndex(where: { $0.key == key }) {
        members[index].value = newValue
      } else {
        members.append(Member(key, newValue))
      }
      self = .object(members)
    }
  }

  package var isNull: Bool {
    guard case .null = self else { return false }
    return true
  }

  package var isTrue: Bool {
    guard case .bool(let value) = self else { return false }
    return value
  }

  package var string: String? {
    guard case .string(let value) = self else { return nil }
    return value
  }

  package var array: [JSON]? {
    guard case .array(let elements) = self else { return nil }
    return elements
  }

  package var members: [Member]? {
    guard case .object(let members) = self else { return nil }
    return members
  }

  /// The value as an integer. Numbers out of range are clamped.
  package var int: Int? {
    // Exact as a `Double`, and so far below `Int.max` that a caller's sums cannot overflow.
    let limit = 1_000_000_000_000_000
    if case .int(let value) = self { return min(max(value, -limit), limit) }
    guard case .number(let text) = self, let value = Double(text) else { return nil }
    return Int(min(max(value, Double(-limit)), Double(limit)))
  }

  /// The string, or an empty one: for results whose shape is known.
  package var text: String { string ?? "" }

  /// The elements, or none: for results whose shape is known.
  package var elements: [JSON] { array ?? [] }
}

extension JSON: ExpressibleByDictionaryLiteral, ExpressibleByArrayLiteral, ExpressibleByStringInterpolation,
  ExpressibleByIntegerLiteral, ExpressibleByBooleanLiteral
{
  @inline(__always)
  package init(dictionaryLiteral members: (String, JSON)...) { self = .object(members.map { Member($0, $1) }) }
  package init(arrayLiteral elements: JSON...) { self = .array(elements) }
  package init(stringLiteral value: String) { self = .string(value) }
  package init(integerLiteral value: Int) { self = .int(value) }
  package init(booleanLiteral value: Bool) { self = .bool(value) }
}
