/// Writes one `Encodable` value as our `JSON`. The only numbers are `Int`s, and each nested object needs its own type.
final class JSONValueEncoder: Encoder {
  private static let usualMemberCount = 4

  private var single = JSON.null
  private var members: [JSON.Member]?
  private var elements: [JSON]?

  var json: JSON {
    get { members.map(JSON.object) ?? elements.map(JSON.array) ?? single }
    set { single = newValue }
  }

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  func container<Key: CodingKey>(keyedBy type: Key.Type) -> KeyedEncodingContainer<Key> {
    // A flattened value adds to the members that are there.
    if members == nil {
      members = []
      members?.reserveCapacity(Self.usualMemberCount)
    }
    return KeyedEncodingContainer(Object(encoder: self))
  }

  func unkeyedContainer() -> any UnkeyedEncodingContainer {
    elements = []
    return List(encoder: self)
  }

  func singleValueContainer() -> any SingleValueEncodingContainer { self }

  private struct Object<Key: CodingKey>: KeyedEncodingContainerProtocol {
    let encoder: JSONValueEncoder
    var codingPath: [any CodingKey] { [] }

    private func add(_ json: JSON, named name: String) { encoder.members?.append(JSON.Member(name, json)) }

    func encodeNil(forKey key: Key) { add(.null, named: key.stringValue) }
    func encode(_ value: Bool, forKey key: Key) { add(.bool(value), named: key.nameOfFlag) }
    func encode(_ value: String, forKey key: Key) { add(.string(value), named: key.stringValue) }
    func encode(_ value: Int, forKey key: Key) { add(.int(value), named: key.stringValue) }
    func encode(_ value: some Encodable, forKey key: Key) { add(value.json, named: key.stringValue) }
    func encodeIfPresent(_ value: Bool?, forKey key: Key) { add(value.json, named: key.nameOfFlag) }
    func encodeIfPresent(_ value: String?, forKey key: Key) { add(value.json, named: key.stringValue) }
    func encodeIfPresent(_ value: Int?, forKey key: Key) { add(value.json, named: key.stringValue) }
    func encodeIfPresent(_ value: (some Encodable)?, forKey key: Key) { add(value.json, named: key.stringValue) }
    func nestedContainer<Inner>(keyedBy type: Inner.Type, forKey key: Key) -> KeyedEncodingContainer<Inner> { unused() }
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedEncodingContainer { unused() }
    func superEncoder() -> any Encoder { encoder }
    func superEncoder(forKey key: Key) -> any Encoder { unused() }
  }

  private struct List: UnkeyedEncodingContainer {
    let encoder: JSONValueEncoder
    var codingPath: [any CodingKey] { [] }
    var count: Int { encoder.elements?.count ?? 0 }

    func encodeNil() { encoder.elements?.append(.null) }
    func encode(_ value: some Encodable) { encoder.elements?.append(value.json) }
    func nestedContainer<Inner>(keyedBy type: Inner.Type) -> KeyedEncodingContainer<Inner> { unused() }
    func nestedUnkeyedContainer() -> any UnkeyedEncodingContainer { unused() }
    func superEncoder() -> any Encoder { unused() }
  }
}

extension JSONValueEncoder: SingleValueEncodingContainer {
  func encodeNil() { single = .null }
  func encode(_ value: Bool) { single = .bool(value) }
  func encode(_ value: String) { single = .string(value) }
  func encode(_ value: Int) { single = .int(value) }
  func encode(_ value: some Encodable) throws { try value.encode(to: self) }
}

/// For what the protocols of `Codable` require, and no struct's generated code calls. No input can lead here.
func unused() -> Never { preconditionFailure("Give the nested value a type of its own.") }
