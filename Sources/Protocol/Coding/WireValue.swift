/// A value that the server and its clients both read and write through one type.
///
/// Each stored property is a member of the same name, except that a flag `isValid` is called `valid`. Nil is written
/// as null. A member that is null or absent reads as nil, false or an empty list.
package protocol WireValue: Codable, Equatable, Sendable {
  /// For the rules that a type cannot express. Throws `ResponseError.invalidParams`.
  func validate() throws
}

extension WireValue {
  /// Throws `ResponseError.invalidParams`, with a message that names the member.
  package init(_ json: JSON) throws {
    // Only what proves wrong is read again, with the names of its members.
    let read = try? JSONValueDecoder(json: json).decode(Self.self)
    self = try read ?? JSONValueDecoder(json: json, name: "").decode(Self.self)
    try validate()
  }

  package func validate() throws {}
}

extension Encodable {
  package var json: JSON {
    let encoder = JSONValueEncoder()
    // Our encoder has no way to fail.
    try? encode(to: encoder)
    return encoder.json
  }
}

extension Array: WireValue where Element: WireValue {}

extension Optional: WireValue where Wrapped: WireValue {}

/// A request, which is its own params.
package protocol Request: WireValue {
  associatedtype Result: WireValue
  static var method: String { get }
}

/// A notification, which is its own params. The plain name is Foundation's.
package protocol WireNotification: WireValue {
  static var method: String { get }
}

/// The result of a request that is answered with null.
package struct NoResult: WireValue {
  package init() {}

  package init(from decoder: any Decoder) {}

  package func encode(to encoder: any Encoder) throws { try JSON.null.encode(to: encoder) }
}

/// Lets a type keep a member as it came, or read and write a shape of its own.
extension JSON: Codable {
  package init(from decoder: any Decoder) { self = (decoder as? JSONValueDecoder)?.json ?? .null }

  package func encode(to encoder: any Encoder) throws { (encoder as? JSONValueEncoder)?.json = self }
}

extension CodingKey {
  /// `valid` for `isValid`.
  var nameOfFlag: String {
    let rest = stringValue.dropFirst("is".count)
    guard stringValue.hasPrefix("is"), let first = rest.first, first.isUppercase else { return stringValue }
    return first.lowercased() + rest.dropFirst()
  }
}
