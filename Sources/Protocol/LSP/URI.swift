import Basics

package enum URI {
  package static func file(_ path: String) -> String { "file://" + escaped(path) }

  /// The decoded path of a `file:` URI. Clients escape differently, so documents are keyed by this.
  package static func path(of uri: String) -> String? {
    let scheme = "file:"
    guard uri.prefix(scheme.count).lowercased() == scheme else { return nil }
    let path = droppingHost(ArraySlice(uri.utf8.dropFirst(scheme.count)))
    guard path.first == UInt8(ascii: "/") else { return nil }
    let bytes = unescaped(path)
    // The system would take a NUL for the end of the path.
    guard !bytes.contains(UInt8(ascii: "\0")) else { return nil }
    return String(decoding: bytes, as: UTF8.self)
  }

  /// Percent-encodes all but `/` and the unreserved characters, which is safe in URLs and in Markdown.
  package static func escaped(_ path: String) -> String {
    path.withBytes { bytes in
      let escapeCount = bytes.count { !isKept($0) }
      guard escapeCount > 0 else { return path }
      return String(unsafeUninitializedCapacity: bytes.count + escapeCount * "XX".utf8.count) { escaped in
        var count = 0
        func append(_ byte: UInt8) {
          escaped[count] = byte
          count += 1
        }
        for byte in bytes {
          if isKept(byte) {
            append(byte)
          } else {
            append(UInt8(ascii: "%"))
            append(hexDigit(byte / 16))
            append(hexDigit(byte % 16))
          }
        }
        return count
      }
    }
  }

  private static func droppingHost(_ text: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    guard text.starts(with: "//".utf8) else { return text }
    return text.dropFirst(2).drop { $0 != UInt8(ascii: "/") }
  }

  /// A `%` without two hex digits stands for itself.
  private static func unescaped(_ text: ArraySlice<UInt8>) -> [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(text.count)
    var rest = text
    while let byte = rest.popFirst() {
      if byte == UInt8(ascii: "%"), rest.count >= 2, let value = UInt8(hexDigits: rest.prefix(2)) {
        bytes.append(value)
        rest = rest.dropFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return bytes
  }

  @inline(__always)
  private static func isKept(_ byte: UInt8) -> Bool {
    switch Unicode.Scalar(byte) {
    case "a"..."z", "A"..."Z", "0"..."9", "-", ".", "_", "~", "/": true
    default: false
    }
  }

  private static func hexDigit(_ value: UInt8) -> UInt8 {
    value < 10 ? UInt8(ascii: "0") + value : UInt8(ascii: "A") + (value - 10)
  }
}
