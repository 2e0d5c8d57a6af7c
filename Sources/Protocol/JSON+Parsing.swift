package struct JSONSyntaxError: Error, CustomStringConvertible {
  package let offset: Int
  package let problem: String

  package var description: String { "\(problem) at byte \(offset)" }
}

extension JSON {
  package static let depthLimit = 256

  /// Invalid UTF-8 and lone surrogates become U+FFFD: refusing one edit would corrupt a whole open document.
  package init(parsing bytes: [UInt8]) throws(JSONSyntaxError) {
    var parser = JSONParser(bytes: bytes)
    if bytes.starts(with: [0xEF, 0xBB, 0xBF]) { parser.offset = 3 }
    self = try parser.value(depth: 1)
    guard parser.peek() == nil else { throw parser.error("text after the value") }
  }
}

private struct JSONParser {
  let bytes: [UInt8]
  var offset = 0

  func error(_ problem: String) -> JSONSyntaxError { JSONSyntaxError(offset: offset, problem: problem) }

  mutating func peek() -> Unicode.Scalar? {
    while offset < bytes.count {
      switch bytes[offset] {
      case 32, 9, 10, 13: offset += 1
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
    repeat { elements.append(try value(depth: depth + 1)) } while take(",")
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
    return Int(text).map(JSON.int) ?? .number(text)
  }

  private mutating func takeDigits() -> Bool {
    let start = offset
    while offset < bytes.count, bytes[offset] &- 48 < 10 { offset += 1 }
    return offset > start
  }

  private mutating func string() throws(JSONSyntaxError) -> String {
    offset += 1
    var text: [UInt8] = []
    while let stop = bytes[offset...].firstIndex(where: { $0 == 34 || $0 == 92 }) {
      let run = offset..<stop
      offset = stop + 1
      if bytes[stop] == 34 {
        return text.isEmpty
          ? String(decoding: bytes[run], as: UTF8.self) : String(decoding: text + bytes[run], as: UTF8.self)
      }
      text += bytes[run]
      try unescape(into: &text)
    }
    throw error("a string is not closed")
  }

  private mutating func unescape(into text: inout [UInt8]) throws(JSONSyntaxError) {
    guard offset < bytes.count else { throw error("a string is not closed") }
    offset += 1
    switch Unicode.Scalar(bytes[offset - 1]) {
    case "\"", "\\", "/": text.append(bytes[offset - 1])
    case "b": text.append(8)
    case "t": text.append(9)
    case "n": text.append(10)
    case "f": text.append(12)
    case "r": text.append(13)
    case "u":
      guard var value = hex(at: offset) else { throw error("expected four hex digits") }
      offset += 4
      if value & 0xFC00 == 0xD800, bytes[offset...].starts(with: #"\u"#.utf8), let low = hex(at: offset + 2),
        low & 0xFC00 == 0xDC00
      {
        value = 0x10000 + (value & 0x3FF) << 10 + (low & 0x3FF)
        offset += 6
      }
      text += String(Unicode.Scalar(value) ?? "\u{FFFD}").utf8
    default: throw error("unknown escape")
    }
  }

  private func hex(at start: Int) -> UInt32? {
    guard start + 4 <= bytes.count, bytes[start] >= 48 else { return nil }
    return UInt32(String(decoding: bytes[start..<start + 4], as: UTF8.self), radix: 16)
  }
}
