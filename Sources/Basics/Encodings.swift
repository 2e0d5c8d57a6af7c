package let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
private let littleEndianMark: [UInt8] = [0xFF, 0xFE]
private let bigEndianMark: [UInt8] = [0xFE, 0xFF]

package func isUTF16(_ bytes: [UInt8]) -> Bool {
  bytes.starts(with: littleEndianMark) || bytes.starts(with: bigEndianMark)
}

/// A file's text as UTF-8: by its byte order mark, which is dropped, or else as it is. Nil if it has a NUL, or half a unit of UTF-16.
package func decodedText(_ bytes: [UInt8]) -> [UInt8]? {
  var text = bytes.starts(with: byteOrderMark) ? Array(bytes.dropFirst(byteOrderMark.count)) : bytes
  if isUTF16(bytes) {
    guard bytes.count.isMultiple(of: 2) else { return nil }
    let isBigEndian = bytes.starts(with: bigEndianMark)
    let units = stride(from: bigEndianMark.count, to: bytes.count - 1, by: 2).map { offset in
      let unit = UInt16(bytes[offset]) << 8 | UInt16(bytes[offset + 1])
      return isBigEndian ? unit : unit.byteSwapped
    }
    text = Array(String(decoding: units, as: UTF16.self).utf8)
  }
  // Without an early exit, the compiler takes many bytes at a step.
  return text.reduce(UInt8.max, min) == 0 ? nil : text
}

extension String {
  /// A `%` without two hex digits stands for itself.
  package var percentDecoded: String {
    var bytes: [UInt8] = []
    var rest = Array(utf8)[...]
    while let byte = rest.popFirst() {
      if byte.isASCII("%"), rest.count >= 2, let value = UInt8(hexDigits: rest.prefix(2)) {
        bytes.append(value)
        rest = rest.dropFirst(2)
      } else {
        bytes.append(byte)
      }
    }
    return String(utf8: bytes)
  }
}
