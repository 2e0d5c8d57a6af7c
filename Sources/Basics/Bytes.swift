extension UInt8 {
  @inlinable package var isDigit: Bool { self &- 48 < 10 }
  @inlinable package var isLetter: Bool { (self | 32) &- 97 < 26 }
  @inlinable package var isUppercase: Bool { self &- 65 < 26 }
  @inlinable package var isLineBreak: Bool { self == 10 || self == 13 }
  @inlinable package var isBlank: Bool { self == 32 || self == 9 }
  @inlinable package var isContinuation: Bool { self & 0xC0 == 0x80 }
  @inlinable package var isASCII: Bool { self < 0x80 }
  /// An ASCII capital as its small letter, and any other byte as it is.
  @inlinable package var lowercased: UInt8 { isUppercase ? self | 0x20 : self }

  /// Lets byte code compare with a readable ASCII literal.
  @inlinable @inline(__always)
  package func isASCII(_ scalar: Unicode.Scalar) -> Bool { UInt32(self) == scalar.value }

  /// Lets a `switch` over a byte name its cases with ASCII literals.
  @inlinable @inline(__always)
  package var scalar: Unicode.Scalar { Unicode.Scalar(self) }
}

package let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]

/// FNV-1a as 16 hex digits. It names files by content; it is no defence against a forger.
package func fingerprint(_ bytes: some Sequence<UInt8>) -> String {
  let hash = bytes.reduce(0xCBF2_9CE4_8422_2325 as UInt64) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  let digits = String(hash, radix: 16)
  return String(repeating: "0", count: 16 - digits.count) + digits
}

/// Text as UTF-8 without a byte order mark, also when an editor saved it as UTF-16.
package func plainUTF8(_ bytes: [UInt8]) -> [UInt8] {
  if bytes.starts(with: byteOrderMark) { return Array(bytes.dropFirst(3)) }
  guard isUTF16(bytes) else { return bytes }
  let (low, high) = bytes[0] == 0xFF ? (0, 1) : (1, 0)
  let units = stride(from: 2, to: bytes.count - 1, by: 2).map {
    UInt16(bytes[$0 + high]) << 8 | UInt16(bytes[$0 + low])
  }
  return Array(String(decoding: units, as: UTF16.self).utf8)
}

package func isUTF16(_ bytes: [UInt8]) -> Bool {
  bytes.starts(with: [0xFF, 0xFE]) || bytes.starts(with: [0xFE, 0xFF])
}

package func base64(_ bytes: [UInt8]) -> String {
  let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
  var text: [UInt8] = []
  for start in stride(from: 0, to: bytes.count, by: 3) {
    let group = (0..<3).reduce(0) { $0 << 8 | Int(bytes[safe: start + $1] ?? 0) }
    for place in 0..<4 { text.append(start + place <= bytes.count ? digits[group >> (18 - 6 * place) & 63] : 61) }
  }
  return String(utf8: text)
}
