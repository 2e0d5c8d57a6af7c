/// A value that the server and its clients both read and write through one type.
///
/// Reading params throws `ResponseError.invalidParams`, with the message that the client gets. Reading a result is
/// lenient: a missing string, number or list is empty.
package protocol WireValue: JSONRepresentable, Equatable, Sendable {
  init(_ json: JSON) throws
}

/// A request, which is its own params.
package protocol Request: WireValue {
  associatedtype Result: WireValue
  static var method: String { get }
}

/// A notification, which is its own params. The plain name is Foundation's.
package protocol WireNotification: WireValue {
  static var method: String { get }
}

/// A request or a notification that says nothing but its method.
package protocol WithoutParams: WireValue {
  init()
}

extension WithoutParams {
  package init(_ json: JSON) { self.init() }

  package var json: JSON { [:] }
}

/// The result of a request that is answered with null.
package struct NoResult: WireValue {
  package init() {}

  package init(_ json: JSON) {}

  package var json: JSON { .null }
}

extension Array: WireValue where Element: WireValue {
  package init(_ json: JSON) throws { self = try json.elements.map(Element.init) }

  /// For a member that is left out when there is nothing to list.
  var jsonUnlessEmpty: JSON { isEmpty ? .null : json }
}

extension Optional: WireValue where Wrapped: WireValue {
  package init(_ json: JSON) throws {
    if json.isNull {
      self = .none
    } else {
      self = .some(try Wrapped(json))
    }
  }
}

extension WireValue where Self: RawRepresentable<String> {
  package init(_ json: JSON) throws {
    guard let value = json.string.flatMap(Self.init(rawValue:)) else { throw ResponseError.unknownValue(json) }
    self = value
  }

  package var json: JSON { rawValue.json }
}

extension WireValue where Self: RawRepresentable<Int> {
  package init(_ json: JSON) throws {
    guard let value = json.int.flatMap(Self.init(rawValue:)) else { throw ResponseError.unknownValue(json) }
    self = value
  }

  package var json: JSON { rawValue.json }
}

extension ResponseError {
  fileprivate static func unknownValue(_ json: JSON) -> Self {
    .invalidParams("\(json.encodedText()) is not a known value.")
  }
}

/// The keys of one kind of object, so that its reader and its writer cannot spell them differently.
protocol WireKey: RawRepresentable<String>, Equatable {}

extension WireKey {
  /// An object with these members, in this order. Those in `omitted` are left out where they are null.
  static func object(_ members: KeyValuePairs<Self, JSON>, omittingNull omitted: [Self] = []) -> JSON {
    var kept: [JSON.Member] = []
    kept.reserveCapacity(members.count)
    for (key, value) in members {
      if value.isNull && omitted.contains(key) { continue }
      kept.append(JSON.Member(key.rawValue, value))
    }
    return .object(kept)
  }
}

extension JSON {
  subscript(key: some WireKey) -> JSON {
    get { self[key.rawValue] }
    set { self[key.rawValue] = newValue }
  }

  func decoded<Value: WireValue>() throws -> Value { try Value(self) }

  func requiredString(_ key: some WireKey) throws -> String { try requiredString(key.rawValue) }

  func optionalString(_ key: some WireKey) throws -> String? { try optionalString(key.rawValue) }

  func requiredArray(_ key: some WireKey) throws -> [JSON] { try requiredArray(key.rawValue) }

  /// An object whose keys are data. They are sorted, so that equal values give equal bytes.
  init(sorting members: [String: some JSONRepresentable]) {
    let sorted = members.sorted { $0.key < $1.key }
    self = .object(sorted.map { Member($0.key, $0.value.json) })
  }

  /// Reads an object whose keys are data.
  func dictionary<Value>(_ read: (JSON) throws -> Value) rethrows -> [String: Value] {
    var values: [String: Value] = [:]
    for member in members ?? [] {
      values[member.key] = try read(member.value)
    }
    return values
  }
}
