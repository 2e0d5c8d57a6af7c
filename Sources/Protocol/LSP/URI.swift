import Basics

package enum URI {
  package static func file(_ path: String) -> String { "file://" + escaped(path) }

  /// The decoded path of a `file:` URI. Clients escape differently, so documents are keyed by this.
  package static func path(of uri: String) -> String? {
    let scheme = "file:"
    guard uri.prefix(scheme.count).lowercased() == scheme else { return nil }
    let path = droppingHost(ArraySlice(uri.utf8.dropFirst(scheme.count)))
    guard path.first == UInt8(ascii: "/") else { return nil }
    let decoded = String(utf8: path).percentDecoded
    // The system would take a NUL for the end of the path.
    return decoded.utf8.contains(0) ? nil : decoded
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
