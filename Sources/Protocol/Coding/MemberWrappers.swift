/// A member that is left out where it is nil or an empty list.
@propertyWrapper
package struct OmittedIfEmpty<Value: Codable & Equatable & Sendable>: Codable, Equatable, Sendable {
  package var wrappedValue: Value

  package init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  package init(from decoder: any Decoder) throws {
    wrappedValue = try decoder.singleValueContainer().decode(Value.self)
  }

  package func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

/// A value whose members lie among those of the object that holds it. An optional one is nil where they are absent.
@propertyWrapper
package struct Flattened<Value: WireValue>: Codable, Equatable, Sendable {
  package var wrappedValue: Value

  package init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
}

// The code that the compiler writes for `Codable` prefers these to the general methods.
extension KeyedEncodingContainer {
  package mutating func encode<Value>(_ member: OmittedIfEmpty<Value?>, forKey key: Key) throws {
    if let value = member.wrappedValue { try encode(value, forKey: key) }
  }

  package mutating func encode<Element>(_ member: OmittedIfEmpty<[Element]>, forKey key: Key) throws {
    if !member.wrappedValue.isEmpty { try encode(member.wrappedValue, forKey: key) }
  }

  package mutating func encode<Value>(_ member: Flattened<Value>, forKey key: Key) throws {
    try member.wrappedValue.encode(to: superEncoder())
  }

  package mutating func encode<Value>(_ member: Flattened<Value?>, forKey key: Key) throws {
    try member.wrappedValue?.encode(to: superEncoder())
  }

  /// Sorted by key, so that equal values give equal bytes.
  package mutating func encode(_ members: [String: some Encodable], forKey key: Key) throws {
    let sorted = members.sorted { $0.key < $1.key }
    try encode(JSON.object(sorted.map { JSON.Member($0.key, $0.value.json) }), forKey: key)
  }
}

extension KeyedDecodingContainer {
  package func decode<Value>(_ type: Flattened<Value>.Type, forKey key: Key) throws -> Flattened<Value> {
    Flattened(wrappedValue: try Value(from: superDecoder()))
  }

  package func decode<Value>(_ type: Flattened<Value?>.Type, forKey key: Key) throws -> Flattened<Value?> {
    Flattened(wrappedValue: try? Value(from: superDecoder()))
  }
}
