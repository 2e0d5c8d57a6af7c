package let byteOrderMark: [UInt8] = [0xEF, 0xBB, 0xBF]
private let littleEndianMark: [UInt8] = [0xFF, 0xFE]
private let bigEndianMark: [UInt8] = [0xFE, 0xFF]

package func isUTF16(_ bytes: [UInt8]) -> Bool {
  bytes.starts(with: littleEndianMark) || bytes.starts(with: bigEndianMark)
}

/// Text as UTF-8 without a byte order mark, also when an editor saved it as UTF-16.
package func plainUTF8(_ bytes: [UInt8]) -> [UInt8] {
  if bytes.starts(with: byteOrderMark) { return Array(bytes.dropFirst(byteOrderMark.count)) }
  guard isUTF16(bytes) else { return bytes }
  let isBigEndian = bytes.starts(with: bigEndianMark)
  let units = stride(from: bigEndianMark.count, to: bytes.count - 1, by: 2).map { offset in
    let unit = UInt16(bytes[offset]) << 8 | UInt16(bytes[offset + 1])
    return isBigEndian ? unit : unit.byteSwapped
  }
  return Array(String(decoding: units, as: UTF16.self).utf8)
}

/// Whether text starts as UTF-16 or UTF-32 does that has no byte order mark: with a zero beside each ASCII character.
package func isUnmarkedWideText(_ bytes: [UInt8]) -> Bool {
  let sampleSize = 128
  let sample = bytes.prefix(sampleSize)
  guard sample.contains(0) else { return false }
  let units = stride(from: 0, to: sample.count - 1, by: 2).map { sample[$0...$0 + 1] }
  let asciiCount = units.count { unit in unit.contains(0) && unit.contains { $0 != 0 } }
  // A file that opens with a long comment in another script may show only that comment's two slashes.
  if sample.starts(with: "/\0/\0".utf8) || sample.starts(with: "\0/\0/".utf8) { return true }
  // A stray zero proves nothing, and a comment in another script leaves few.
  let mostUnitsPerASCII = 8
  return asciiCount > 1 && asciiCount * mostUnitsPerASCII >= units.count
}
