import Basics

/// Reads one `Decodable` value from our `JSON`. Each error names the member, and says what it must be.
struct JSONValueDecoder: Decoder, SingleValueDecodingContainer {
  let json: JSON
  /// As in `textDocument.uri`, and empty at the top. Nil where errors need no names, which cost a fifth of the time.
  var name: String?

  var codingPath: [any CodingKey] { [] }
  var userInfo: [CodingUserInfoKey: Any] { [:] }

  /// Lua has one empty table for both, so its clients cannot tell an empty list from an empty object.
  private var isEmpty: Bool { json == .null || json == [] || json == [:] }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    guard json.members != nil || isEmpty else { throw mismatch(expecting: "an object") }
    return KeyedDecodingContainer(Object(decoder: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    guard json.array != nil || isEmpty else { throw mismatch(expecting: "an array") }
    return List(elements: json.elements, name: name)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func decodeNil() -> Bool { json.isNull }

  func decode(_ type: Bool.Type) throws -> Bool {
    guard json.isNull || json == true || json == false else { throw mismatch(expecting: "true or false") }
    return json.isTrue
  }

  func decode(_ type: String.Type) throws -> String {
    guard let value = json.string else { throw mismatch(expecting: "a string") }
    return value
  }

  func decode(_ type: Int.Type) throws -> Int {
    guard let value = json.int else { throw mismatch(expecting: "a number") }
    return value
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    do {
      return try Value(from: self)
    } catch is DecodingError {
      // Only an enum that lacks the case throws this.
      guard let choices = (type as? any (CaseIterable & Encodable).Type)?.choices else {
        throw mismatch(expecting: "a known value")
      }
      throw mismatch(expecting: choices)
    }
  }

  private func mismatch(expecting expected: String) -> ResponseError {
    let member = "`\(name?.nonEmpty ?? "params")`"
    return .invalidParams(json.isNull ? "\(member) is missing: pass \(expected)." : "\(member) must be \(expected).")
  }

  private struct Object<Key: CodingKey>: KeyedDecodingContainerProtocol {
    let decoder: JSONValueDecoder
    var codingPath: [any CodingKey] { [] }
    var allKeys: [Key] { decoder.json.members?.compactMap { Key(stringValue: $0.key) } ?? [] }

    private func member(_ name: String) -> JSONValueDecoder {
      JSONValueDecoder(json: decoder.json[name], name: decoder.name.map { $0.isEmpty ? name : "\($0).\(name)" })
    }

    func contains(_ key: Key) -> Bool { decoder.json.member(key.stringValue) != nil }
    func decodeNil(forKey key: Key) -> Bool { decoder.json[key.stringValue].isNull }
    func decode(_ type: Bool.Type, forKey key: Key) throws -> Bool { try member(key.nameOfFlag).decode(type) }

    func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
      try member(key.stringValue).decode(type)
    }

    func nestedContainer<Inner>(keyedBy type: Inner.Type, forKey key: Key) -> KeyedDecodingContainer<Inner> { unused() }
    func nestedUnkeyedContainer(forKey key: Key) -> any UnkeyedDecodingContainer { unused() }
    func superDecoder() -> any Decoder { decoder }
    func superDecoder(forKey key: Key) -> any Decoder { unused() }
  }

  private struct List: UnkeyedDecodingContainer {
    let elements: [JSON]
    let name: String?
    var currentIndex = 0
    var codingPath: [any CodingKey] { [] }
    var count: Int? { elements.count }
    var isAtEnd: Bool { currentIndex == elements.count }

    mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
      defer { currentIndex += 1 }
      return try JSONValueDecoder(json: elements[currentIndex], name: name.map { $0 + "[]" }).decode(type)
    }

    func decodeNil() -> Bool { unused() }
    func nestedContainer<Inner>(keyedBy type: Inner.Type) -> KeyedDecodingContainer<Inner> { unused() }
    func nestedUnkeyedContainer() -> any UnkeyedDecodingContainer { unused() }
    func superDecoder() -> any Decoder { unused() }
  }
}

extension CaseIterable where Self: Encodable {
  /// `` `story` or `snapshot` ``
  fileprivate static var choices: String { allCases.map { "`\($0.json.text)`" }.joined(separator: " or ") }
}
