package struct JSONSyntaxError: Error, CustomStringConvertible {
  package let offset: Int
  package let problem: String

  package var description: String { "\(problem) at byte \(offset)" }
}

extension JSON {
  /// The parser recurses, so deeper text is refused before it can overflow the stack.
  package static let depthLimit = 256

  /// Invalid UTF-8 and lone surrogates become U+FFFD: refusing one edit would corrupt a whole open document.
  package init(parsing bytes: [UInt8]) throws(JSONSyntaxError) {
    var parser = JSONParser(bytes: bytes)
    parser.skipByteOrderMark()
    self = try parser.value(depth: 1)
    guard parser.peek() == nil else { throw parser.error("text after the value") }
  }
}

private struct JSONParser {
  private static let digitsPerUnit = 4

  let bytes: [UInt8]
  var offset = 0

  func error(_ problem: String) -> JSONSyntaxError { JSONSyntaxError(offset: offset, problem: problem) }

  mutating func skipByteOrderMark() { _ = take(word: "\u{FEFF}") }

  /// Skips white space, and gives the byte after it.
  mutating func peek() -> Unicode.Scalar? {
    while offset < bytes.count {
      switch Unicode.Scalar(bytes[offset]) {
      case " ", "\t", "\n", "\r": offset += 1
      default: return Unicode.Scalar(bytes[offset])
      }
    }
    return nil
  }

  mutating func value(depth: Int) throws(JSONSyntaxError) -> JSON {
    switch peek() {
    case "\"": return .string(try string())
    case "{": return try object(depth: depth)
    case "[": return try array(depth: depth)
    case "t" where take(word: "true"): return .bool(true)
    case "f" where take(word: "false"): return .bool(false)
    case "n" where take(word: "null"): return .null
    default: return try number()
    }
  }

  private mutating func object(depth: Int) throws(JSONSyntaxError) -> JSON {
    try open(depth: depth)
    var members: [JSON.Member] = []
    if take("}") { return .object(members) }
    // The commonest objects, positions and ranges, have two members.
    members.reserveCapacity(2)
    repeat {
      guard peek() == "\"" else { throw error("expected a key in double quotes") }
      let key = try string()
      guard take(":") else { throw error("expected `:`") }
      members.append(JSON.Member(key, try value(depth: depth + 1)))
    } while take(",")
    guard take("}") else { throw error("expected `,` or `}`") }
    return .object(members)
  }

  private mutating func array(depth: Int) throws(JSONSyntaxError) -> JSON {
    try open(depth: depth)
    var elements: [JSON] = []
    if take("]") { return .array(elements) }
    repeat {
      elements.append(try value(depth: depth + 1))
    } while take(",")
    guard take("]") else { throw error("expected `,` or `]`") }
    return .array(elements)
  }

  private mutating func open(depth: Int) throws(JSONSyntaxError) {
    guard depth <= JSON.depthLimit else { throw error("more than \(JSON.depthLimit) levels of nesting") }
    offset += 1
  }

  private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
    guard peek() == scalar else { return false }
    offset += 1
    return true
  }

  private mutating func take(word: String) -> Bool {
    guard bytes[offset...].starts(with: word.utf8) else { return false }
    offset += word.utf8.count
    return true
  }

  private mutating func number() throws(JSONSyntaxError) -> JSON {
    let start = offset
    _ = take(word: "-")
    guard take(word: "0") || takeDigits() else { throw error("expected a value") }
    if take(word: "."), !takeDigits() { throw error("expected a digit") }
    if take(word: "e") || take(word: "E") {
      _ = take(word: "+") || take(word: "-")
      guard takeDigits() else { throw error("expected a digit") }
    }
    let text = String(decoding: bytes[start..<offset], as: UTF8.self)
    guard let integer = Int(text) else { return .number(text) }
    return .int(integer)
  }

  private mutating func takeDigits() -> Bool {
    let start = offset
    while offset < bytes.count, isDigit(bytes[offset]) { offset += 1 }
    return offset > start
  }

  private func isDigit(_ byte: UInt8) -> Bool { byte >= UInt8(ascii: "0") && byte <= UInt8(ascii: "9") }

  private mutating func string() throws(JSONSyntaxError) -> String {
    offset += 1
    var text: [UInt8] = []
    while let stop = bytes[offset...].firstIndex(where: { $0 == UInt8(ascii: "\"") || $0 == UInt8(ascii: "\\") }) {
      let run = offset..<stop
      offset = stop + 1
      if bytes[stop] == UInt8(ascii: "\"") {
        // Most strings have no escape, and need no second copy.
        if text.isEmpty { return String(decoding: bytes[run], as: UTF8.self) }
        return String(decoding: text + bytes[run], as: UTF8.self)
      }
      text += bytes[run]
      try unescape(into: &text)
    }
    throw error("a string is not closed")
  }

  /// Reads what follows a backslash.
  private mutating func unescape(into text: inout [UInt8]) throws(JSONSyntaxError) {
    guard offset < bytes.count else { throw error("a string is not closed") }
    let letter = bytes[offset]
    offset += 1
    switch Unicode.Scalar(letter) {
    case "\"", "\\", "/": text.append(letter)
    case "b": text.append(UInt8(ascii: "\u{8}"))
    case "t": text.append(UInt8(ascii: "\t"))
    case "n": text.append(UInt8(ascii: "\n"))
    case "f": text.append(UInt8(ascii: "\u{C}"))
    case "r": text.append(UInt8(ascii: "\r"))
    case "u": text += String(try escapedScalar()).utf8
    default: throw error("unknown escape")
    }
  }

  /// Reads what follows `\u`: one unit of UTF-16, or two that form a surrogate pair.
  private mutating func escapedScalar() throws(JSONSyntaxError) -> Unicode.Scalar {
    let escape = #"\u"#.utf8
    guard let unit = codeUnit(at: offset) else { throw error("expected four hex digits") }
    offset += Self.digitsPerUnit
    guard UTF16.isLeadSurrogate(unit),
      bytes[offset...].starts(with: escape),
      let trail = codeUnit(at: offset + escape.count),
      UTF16.isTrailSurrogate(trail)
    else { return Unicode.Scalar(unit) ?? "\u{FFFD}" }
    offset += escape.count + Self.digitsPerUnit
    // Each half holds ten bits of the distance from the first scalar that needs a pair.
    let highBits = UInt32(unit & 0x3FF) << 10
    let lowBits = UInt32(trail & 0x3FF)
    return Unicode.Scalar(0x10000 + highBits + lowBits) ?? "\u{FFFD}"
  }

  private func codeUnit(at start: Int) -> UInt16? {
    guard start + Self.digitsPerUnit <= bytes.count else { return nil }
    return UInt16(hexDigits: bytes[start..<start + Self.digitsPerUnit])
  }
}
