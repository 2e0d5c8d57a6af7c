// Runs of bytes, skipped eight at a time. A loop over single bytes ends at a place that the processor cannot predict,
// and the standard library's SIMD comparisons compile to slower code than these.
extension [UInt8] {
  /// The offset of the next line break, or the end.
  @inlinable
  package func lineEnd(from start: Int) -> Int {
    var offset = start
    while true {
      // Only the lowest bit that this sets is exact, and only that one counts.
      offset = skipWords(from: offset) { ($0 &- .eachByte(14)) & ~$0 & .eachByte(128) }
      if offset >= count || self[offset].isLineBreak { return offset }
      offset += 1
    }
  }

  /// Skips spaces, but may stop early in the last seven bytes.
  @inlinable @inline(__always)
  package func endOfSpaces(from start: Int) -> Int { skipWords(from: start) { $0 ^ .eachByte(32) } }

  /// Skips ASCII letters, but may stop early in the last seven bytes.
  @inlinable @inline(__always)
  package func endOfLetters(from start: Int) -> Int {
    skipWords(from: start) { word in
      let lowercased = (word | .eachByte(32)) & .eachByte(127)
      let (fromA, pastZ) = (lowercased &+ .eachByte(128 - 97), lowercased &+ .eachByte(128 - 123))
      return (word | ~fromA | pastZ) & .eachByte(128)
    }
  }

  /// The first byte in which `stops` sets a bit, or where fewer than eight bytes are left.
  @inlinable @inline(__always)
  func skipWords(from start: Int, stops: (UInt64) -> UInt64) -> Int {
    withUnsafeBytes { bytes in
      var offset = start
      while offset >= 0, offset <= bytes.count &- 8 {
        let found = stops(bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian)
        if found != 0 { return offset &+ found.trailingZeroBitCount / 8 }
        offset &+= 8
      }
      return offset
    }
  }
}

extension UInt64 {
  @inlinable @inline(__always)
  static func eachByte(_ byte: UInt64) -> UInt64 { byte &* 0x0101_0101_0101_0101 }
}
