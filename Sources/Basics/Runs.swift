// Runs of bytes, skipped a word of eight at a time. A loop over single bytes ends at a place that the processor cannot
// predict, and the standard library's SIMD comparisons compile to slower code than these.
extension [UInt8] {
  /// The offset of the next line break, or the end.
  @inlinable
  package func lineEnd(from start: Int) -> Int {
    var offset = start
    while true {
      // Both line breaks are among the few bytes up to CR.
      offset = skipWords(from: offset) { $0.bytes(upTo: "\r") }
      if offset >= count || self[offset].isLineBreak { return offset }
      offset += 1
    }
  }

  /// Skips spaces, but may stop early in the last seven bytes.
  @inlinable @inline(__always)
  package func endOfSpaces(from start: Int) -> Int {
    skipWords(from: start) { $0 ^ .eachByte(UInt8(ascii: " ")) }
  }

  /// Skips ASCII letters, but may stop early in the last seven bytes.
  @inlinable @inline(__always)
  package func endOfLetters(from start: Int) -> Int {
    skipWords(from: start) { $0.bytesOtherThanLetters }
  }

  /// The first byte in which `stops` sets a bit, or where less than a word is left.
  @inlinable @inline(__always)
  func skipWords(from start: Int, stops: (UInt64) -> UInt64) -> Int {
    withUnsafeBytes { bytes in
      let wordSize = MemoryLayout<UInt64>.size
      var offset = start
      while offset >= 0, offset <= bytes.count &- wordSize {
        let word = bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian
        let found = stops(word)
        if found != 0 { return offset &+ found.trailingZeroBitCount / UInt8.bitWidth }
        offset &+= wordSize
      }
      return offset
    }
  }
}

// Tests of eight bytes at once. Each answers in the top bit of each byte.
extension UInt64 {
  @inlinable @inline(__always)
  static func eachByte(_ byte: UInt8) -> UInt64 { UInt64(byte) &* 0x0101_0101_0101_0101 }

  @inlinable @inline(__always)
  static var topBits: UInt64 { eachByte(0x80) }

  /// Marks the bytes that are at most `limit`. A borrow can also mark later ones, so only the first mark is exact.
  @inlinable @inline(__always)
  func bytes(upTo limit: Unicode.Scalar) -> UInt64 {
    (self &- .eachByte(UInt8(ascii: limit) + 1)) & ~self & .topBits
  }

  @inlinable @inline(__always)
  var bytesOtherThanLetters: UInt64 {
    let lowercased = (self | .eachByte(.caseBit)) & ~UInt64.topBits
    // Adding what a limit lacks to 0x80 carries each byte that reaches the limit into its top bit.
    let fromA = lowercased &+ .eachByte(0x80 - UInt8(ascii: "a"))
    let pastZ = lowercased &+ .eachByte(0x80 - (UInt8(ascii: "z") + 1))
    let outsideASCII = self
    return (outsideASCII | ~fromA | pastZ) & .topBits
  }
}
