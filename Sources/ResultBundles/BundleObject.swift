import Basics

/// Why a bundle, or a part of it, cannot be read. The reason fits after a colon, and ends with the way out.
package struct UnreadableBundle: Error, Equatable {
  package let reason: String

  init(_ reason: String) { self.reason = reason }
}

/// A value in Xcode's own format, which is not documented:
///
///     value = "V" text | "[" [type] { "K" text value | value } "]"
///     type  = "S" text | "T" value
///     text  = byte-count ":" bytes
package struct BundleObject: Sendable {
  /// Real ones nest some thirty deep, and a thread may have a small stack.
  static let deepestNesting = 128

  private var ownText: String?
  private var members: [(key: String, value: BundleObject)] = []
  /// Of an array.
  package private(set) var elements: [BundleObject] = []

  /// An empty value where the member is absent, as empty ones are.
  package subscript(key: String) -> BundleObject { members.first { $0.key == key }?.value ?? BundleObject() }

  /// Of a scalar.
  package var text: String? { ownText ?? members.first { $0.key == "_v" }?.value.ownText }

  private init() {}

  package init(parsing bytes: [UInt8]) throws(UnreadableBundle) {
    var rest = bytes[...]
    try self.init(from: &rest, depth: 0)
  }

  private init(from rest: inout ArraySlice<UInt8>, depth: Int) throws(UnreadableBundle) {
    guard depth < Self.deepestNesting else {
      throw Self.fault("nests deeper than \(Self.deepestNesting) levels", at: rest)
    }
    if rest.take("V") {
      ownText = try Self.text(from: &rest)
      return
    }
    guard rest.take("[") else { throw Self.fault("has no value", at: rest) }
    // The members' names tell all that is needed, so the type is passed over.
    if rest.take("S") {
      _ = try Self.text(from: &rest)
    } else if rest.take("T") {
      _ = try BundleObject(from: &rest, depth: depth + 1)
    }
    while !rest.take("]") {
      let key = rest.take("K") ? try Self.text(from: &rest) : nil
      let value = try BundleObject(from: &rest, depth: depth + 1)
      if let key { members.append((key, value)) } else { elements.append(value) }
    }
  }

  private static func text(from rest: inout ArraySlice<UInt8>) throws(UnreadableBundle) -> String {
    let digits = rest.prefix(while: \.isDigit)
    rest.removeFirst(digits.count)
    guard let count = String(utf8: digits).asNumber, rest.take(":"), count <= rest.count else {
      throw fault("has a text of a wrong length", at: rest)
    }
    defer { rest.removeFirst(count) }
    return String(utf8: rest.prefix(count))
  }

  private static func fault(_ problem: String, at rest: ArraySlice<UInt8>) -> UnreadableBundle {
    UnreadableBundle("an object \(problem) at byte \(rest.startIndex); download the bundle again")
  }
}

extension ArraySlice<UInt8> {
  fileprivate mutating func take(_ mark: Unicode.Scalar) -> Bool {
    guard first?.isASCII(mark) == true else { return false }
    removeFirst()
    return true
  }
}
