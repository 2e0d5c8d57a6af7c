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

extension UnsafeBufferPointer<UInt8> {
  @inlinable
  package var isASCII: Bool { !hasMark { $0 & .topBits } }

  /// Whether all is printable ASCII, and none of it a double quote, a backslash or an opening bracket.
  @inlinable
  package var isPlainInQuotes: Bool {
    !hasMark { word in
      let controls = word.bytes(upTo: "\u{1F}") | word.bytes(equalTo: "\u{7F}")
      let punctuation = word.bytes(equalTo: "\"") | word.bytes(equalTo: "\\") | word.bytes(equalTo: "[")
      return controls | punctuation | (word & .topBits)
    }
  }

  /// How many leading bytes are the same.
  @inline(__always)
  func sharedByteCount(with other: Self) -> Int {
    let shorter = Swift.min(count, other.count)
    var same = 0
    while same &+ wordSize <= shorter, word(at: same) == other.word(at: same) { same &+= wordSize }
    while same < shorter, self[same] == other[same] { same &+= 1 }
    return same
  }

  /// Visits words that cover all bytes. The last may overlap the one before it, or be filled up with spaces.
  @inlinable @inline(__always)
  func forEachWord(_ visit: (UInt64) -> Void) {
    guard count >= wordSize else {
      return visit(reduce(.eachByte(UInt8(ascii: " "))) { $0 &<< UInt8.bitWidth | UInt64($1) })
    }
    var offset = 0
    while offset < count &- wordSize {
      visit(word(at: offset))
      offset &+= wordSize
    }
    visit(word(at: count &- wordSize))
  }

  @inlinable @inline(__always)
  func hasMark(_ marks: (UInt64) -> UInt64) -> Bool {
    var found: UInt64 = 0
    forEachWord { found |= marks($0) }
    return found != 0
  }

  @inlinable @inline(__always)
  func word(at offset: Int) -> UInt64 {
    UnsafeRawBufferPointer(self).loadUnaligned(fromByteOffset: offset, as: UInt64.self)
  }
}

@inlinable @inline(__always)
var wordSize: Int { MemoryLayout<UInt64>.size }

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

  /// Only the first mark is exact here too.
  @inlinable @inline(__always)
  func bytes(equalTo scalar: Unicode.Scalar) -> UInt64 { (self ^ .eachByte(UInt8(ascii: scalar))).bytes(upTo: "\0") }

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
