extension JSON {
  package func encoded(pretty: Bool = false) -> [UInt8] {
    var bytes: [UInt8] = []
    write(to: &bytes, depth: pretty ? 0 : nil)
    return bytes
  }

  package func encodedText(pretty: Bool = false) -> String { String(decoding: encoded(pretty: pretty), as: UTF8.self) }

  /// `depth` is nil for compact output.
  private func write(to bytes: inout [UInt8], depth: Int?) {
    let inner = depth.map { $0 + 1 }
    switch self {
    case .null: bytes += "null".utf8
    case .bool(let value): bytes += (value ? "true" : "false").utf8
    case .int(let value): bytes += String(value).utf8
    case .number(let text): bytes += text.utf8
    case .string(let text): Self.write(text, to: &bytes)
    case .array(let elements):
      bytes.append(UInt8(ascii: "["))
      for (index, element) in elements.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        Self.breakLine(&bytes, depth: inner)
        element.write(to: &bytes, depth: inner)
      }
      if !elements.isEmpty { Self.breakLine(&bytes, depth: depth) }
      bytes.append(UInt8(ascii: "]"))
    case .object(let members):
      bytes.append(UInt8(ascii: "{"))
      for (index, member) in members.enumerated() {
        if index > 0 { bytes.append(UInt8(ascii: ",")) }
        Self.breakLine(&bytes, depth: inner)
        Self.write(member.key, to: &bytes)
        bytes.append(UInt8(ascii: ":"))
        if depth != nil { bytes.append(32) }
        member.value.write(to: &bytes, depth: inner)
      }
      if !members.isEmpty { Self.breakLine(&bytes, depth: depth) }
      bytes.append(UInt8(ascii: "}"))
    }
  }

  private static func breakLine(_ bytes: inout [UInt8], depth: Int?) {
    guard let depth else { return }
    bytes.append(10)
    bytes += repeatElement(32, count: depth * 2)
  }

  private static func write(_ text: String, to bytes: inout [UInt8]) {
    var text = text
    bytes.append(34)
    text.withUTF8 { utf8 in
      // Without a branch this loop is vectorised, and most text needs no escape.
      var special: UInt8 = 0
      for byte in utf8 { special |= (byte < 32 ? 1 : 0) | (byte == 34 ? 1 : 0) | (byte == 92 ? 1 : 0) }
      guard special != 0 else { return bytes.append(contentsOf: utf8) }
      for byte in utf8 {
        switch byte {
        case 10: bytes += #"\n"#.utf8
        case 34, 92: bytes += [92, byte]
        case ..<32: bytes += ((byte < 16 ? #"\u000"# : #"\u00"#) + String(byte, radix: 16)).utf8
        default: bytes.append(byte)
        }
      }
    }
    bytes.append(34)
  }
}
