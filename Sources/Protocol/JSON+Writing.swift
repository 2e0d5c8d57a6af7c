import Basics

extension JSON {
  package func encoded(pretty: Bool = false) -> [UInt8] {
    var bytes: [UInt8] = []
    encode(pretty: pretty) { bytes += $0 }
    return bytes
  }

  package func encodedText(pretty: Bool = false) -> String { String(decoding: encoded(pretty: pretty), as: UTF8.self) }

  /// Hands out the text in chunks, so that a long one need never be whole in memory.
  package func encode(pretty: Bool, take: (UnsafeBufferPointer<UInt8>) -> Void) {
    let chunk = UnsafeMutableBufferPointer<UInt8>.allocate(capacity: Writer.chunkSize)
    defer { chunk.deallocate() }
    withoutActuallyEscaping(take) { take in
      var writer = Writer(chunk: chunk, take: take)
      writer.write(self, depth: pretty ? 0 : nil)
      writer.flush()
    }
  }
}

private struct Writer {
  /// As much as a pipe holds.
  static let chunkSize = 64 * 1024
  /// JSON allows this control character and those above ASCII, but a terminal that shows them may obey them.
  static let delete: UInt8 = 0x7F
  /// In UTF-8, a control character above ASCII is this byte and then its own code.
  static let leadOfHighControls: UInt8 = 0xC2
  static let lastHighControl: UInt8 = 0x9F

  let chunk: UnsafeMutableBufferPointer<UInt8>
  let take: (UnsafeBufferPointer<UInt8>) -> Void
  var count = 0

  /// `depth` is nil for compact output.
  mutating func write(_ json: JSON, depth: Int?) {
    switch json {
    case .null: put(text: "null")
    case .bool(let value): put(text: value ? "true" : "false")
    case .int(let value): put(text: String(value))
    case .number(let text): put(text: text)
    case .string(let text): put(quoted: text)
    case .array(let elements): write(elements: elements, depth: depth)
    case .object(let members): write(members: members, depth: depth)
    }
  }

  mutating func flush() {
    take(UnsafeBufferPointer(rebasing: chunk[..<count]))
    count = 0
  }

  private mutating func write(elements: [JSON], depth: Int?) {
    let inner = depth.map { $0 + 1 }
    put("[")
    for index in elements.indices {
      if index > 0 { put(",") }
      breakLine(depth: inner)
      write(elements[index], depth: inner)
    }
    if !elements.isEmpty { breakLine(depth: depth) }
    put("]")
  }

  private mutating func write(members: [JSON.Member], depth: Int?) {
    let inner = depth.map { $0 + 1 }
    put("{")
    for index in members.indices {
      if index > 0 { put(",") }
      breakLine(depth: inner)
      put(quoted: members[index].key)
      put(":")
      if depth != nil { put(" ") }
      write(members[index].value, depth: inner)
    }
    if !members.isEmpty { breakLine(depth: depth) }
    put("}")
  }

  /// In pretty output, starts a line that is indented by two spaces for each level.
  private mutating func breakLine(depth: Int?) {
    guard let depth else { return }
    put("\n")
    for _ in 0..<depth {
      if count + 2 > chunk.count { flush() }
      chunk[count] = UInt8(ascii: " ")
      chunk[count + 1] = UInt8(ascii: " ")
      count += 2
    }
  }

  private mutating func put(quoted text: String) {
    put("\"")
    text.withBytes { bytes in
      if bytes.isPlainInQuotes { put(bytes: bytes) } else { put(escaping: bytes) }
    }
    put("\"")
  }

  private mutating func put(escaping utf8: UnsafeBufferPointer<UInt8>) {
    var bytes = utf8.makeIterator()
    while let byte = bytes.next() {
      guard byte == Self.leadOfHighControls, let code = bytes.next() else {
        put(escaped: byte)
        continue
      }
      if code <= Self.lastHighControl {
        put(controlCode: code)
      } else {
        put(byte: byte)
        put(byte: code)
      }
    }
  }

  private mutating func put(escaped byte: UInt8) {
    switch byte {
    case UInt8(ascii: "\n"): put(text: #"\n"#)
    case UInt8(ascii: "\""): put(text: #"\""#)
    case UInt8(ascii: "\\"): put(text: #"\\"#)
    case ..<UInt8(ascii: " "), Self.delete: put(controlCode: byte)
    default: put(byte: byte)
    }
  }

  private mutating func put(controlCode code: UInt8) {
    put(text: #"\u00"#)
    put(text: String(code / 16, radix: 16))
    put(text: String(code % 16, radix: 16))
  }

  private mutating func put(text: String) {
    text.withBytes { put(bytes: $0) }
  }

  @inline(__always)
  private mutating func put(bytes: UnsafeBufferPointer<UInt8>) {
    if count + bytes.count <= chunk.count {
      count = chunk[count...].initialize(fromContentsOf: bytes)
    } else {
      for byte in bytes { put(byte: byte) }
    }
  }

  @inline(__always)
  private mutating func put(_ ascii: Unicode.Scalar) { put(byte: UInt8(ascii: ascii)) }

  @inline(__always)
  private mutating func put(byte: UInt8) {
    if count == chunk.count { flush() }
    chunk[count] = byte
    count += 1
  }
}
