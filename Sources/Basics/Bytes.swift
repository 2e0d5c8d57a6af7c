// Classes of ASCII characters. No byte of any other character belongs to one of them.
extension UInt8 {
  /// The one bit in which an ASCII capital differs from its small letter.
  @inlinable static var caseBit: UInt8 { 0x20 }

  @inlinable package var isDigit: Bool { self >= UInt8(ascii: "0") && self <= UInt8(ascii: "9") }
  @inlinable package var isUppercase: Bool { self >= UInt8(ascii: "A") && self <= UInt8(ascii: "Z") }
  @inlinable package var isLowercase: Bool { self >= UInt8(ascii: "a") && self <= UInt8(ascii: "z") }
  @inlinable package var isLetter: Bool { (self | .caseBit).isLowercase }
  @inlinable package var isLineBreak: Bool { isASCII("\n") || isASCII("\r") }
  @inlinable package var isBlank: Bool { isASCII(" ") || isASCII("\t") }
  /// A space or any character before it, which includes tabs and line breaks.
  @inlinable package var isSpaceOrControl: Bool { self <= UInt8(ascii: " ") }
  @inlinable package var isASCII: Bool { self < 0x80 }
  /// In UTF-8, a byte of a character other than its first.
  @inlinable package var isContinuation: Bool { self & 0b1100_0000 == 0b1000_0000 }
  /// An ASCII capital as its small letter, and any other byte as it is.
  @inlinable package var lowercased: UInt8 { isUppercase ? self | .caseBit : self }

  /// Lets byte code compare with a readable ASCII literal.
  @inlinable @inline(__always)
  package func isASCII(_ scalar: Unicode.Scalar) -> Bool { UInt32(self) == scalar.value }

  /// Lets a `switch` over a byte name its cases with ASCII literals.
  @inlinable @inline(__always)
  package var scalar: Unicode.Scalar { Unicode.Scalar(self) }
}

extension [UInt8] {
  /// Whether `text` stands at `offset`, which may lie outside the array.
  @inlinable @inline(__always)
  package func has(_ text: StaticString, at offset: Int) -> Bool {
    let length = text.utf8CodeUnitCount
    guard offset >= 0, offset + length <= count else { return false }
    for index in 0..<length where self[offset + index] != text.utf8Start[index] { return false }
    return true
  }

  /// The start of the line that `offset` is on.
  @inlinable
  package func lineStart(before offset: Int) -> Int {
    var start = offset
    while start > 0, !self[start - 1].isLineBreak { start -= 1 }
    return start
  }

  /// The offset after the line break at `offset`. CRLF is one break.
  @inlinable @inline(__always)
  package func afterLineBreak(at offset: Int) -> Int { has("\r\n", at: offset) ? offset + 2 : offset + 1 }
}

extension UnsafeBufferPointer<UInt8> {
  /// Whether `part` stands at `start`, which may lie outside the buffer.
  @inlinable @inline(__always)
  package func has(_ part: Self, at start: Int) -> Bool {
    guard start >= 0, start + part.count <= count else { return false }
    for index in 0..<part.count where self[start &+ index] != part[index] { return false }
    return true
  }

  /// Like `has`, but ASCII capitals count as the small letters in which `word` is spelt.
  @inlinable @inline(__always)
  package func hasInAnyCase(_ word: StaticString, at start: Int) -> Bool {
    let length = word.utf8CodeUnitCount
    guard start >= 0, start + length <= count else { return false }
    for index in 0..<length where self[start &+ index].lowercased != word.utf8Start[index] { return false }
    return true
  }

  @inlinable
  package func includesInAnyCase(_ word: StaticString) -> Bool {
    Basics.span(0, count - word.utf8CodeUnitCount + 1).contains { hasInAnyCase(word, at: $0) }
  }
}

package let lineFeed = UInt8(ascii: "\n")
