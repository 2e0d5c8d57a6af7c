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
    if text.withBytes({ $0.isPlainInQuotes }) { put(text: text) } else { put(escaping: text) }
    put("\"")
  }

  /// It escapes more than JSON demands, since the text may be printed to a terminal or to a build's log.
  private mutating func put(escaping text: String) {
    let scalars = text.unicodeScalars
    for index in scalars.indices {
      switch scalars[index] {
      case "\n": put(text: #"\n"#)
      case "\"": put(text: #"\""#)
      case "\\": put(text: #"\\"#)
      case "[" where scalars[..<index].endsWithLogCommandMark: put(escaped: "[")
      case let scalar where scalar.isControlCode || scalar == "\t": put(escaped: scalar)
      case let scalar: UTF8.encode(scalar) { put(byte: $0) }
      }
    }
  }

  private mutating func put(escaped scalar: Unicode.Scalar) {
    let digitCount = 4
    let digits = String(scalar.value, radix: 16)
    put(text: #"\u"# + String(repeating: "0", count: digitCount - digits.count) + digits)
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
