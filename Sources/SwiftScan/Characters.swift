import Basics

/// What a character outside ASCII is to the lexer.
enum WideCharacter {
  case name, `operator`, combining, curlyQuote, skipped
}

extension UInt8 {
  @inline(__always)
  var continuesName: Bool { isLetter || isDigit || isASCII("_") || isASCII("$") }

  @inline(__always)
  var isOperator: Bool {
    switch scalar {
    case "/", "=", "-", "+", "!", "*", "%", "<", ">", "&", "|", "^", "~", "?": true
    default: false
    }
  }
}

extension [UInt8] {
  /// Classifies the character that starts with a byte above 127. Invalid UTF-8 is skipped byte by byte.
  func wideCharacter(at offset: Int) -> (kind: WideCharacter, length: Int) {
    let lead = self[offset]
    let length = lead >= 0xF5 ? 0 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC2 ? 2 : 0
    guard length > 0, offset + length <= count else { return (.skipped, 1) }
    var value = UInt32(lead) & (0xFF >> UInt32(length + 1))
    for byte in self[offset + 1..<offset + length] {
      guard byte.isContinuation else { return (.skipped, 1) }
      value = value << 6 | UInt32(byte & 0x3F)
    }
    switch value {
    case 0x201C: return (.curlyQuote, length)
    case 0x80...0xA0, 0x1680, 0x2000...0x200A, 0x2028, 0x2029, 0x201D, 0x202F, 0x205F, 0x3000, 0xFEFF, 0xFFFD:
      return (.skipped, length)
    case 0x300...0x36F, 0x1DC0...0x1DFF, 0x20D0...0x20FF, 0xFE00...0xFE0F, 0xFE20...0xFE2F:
      return (.combining, length)
    case 0xA1...0xA7, 0xA9, 0xAB, 0xAC, 0xAE, 0xB0, 0xB1, 0xB6, 0xBB, 0xBF, 0xD7, 0xF7, 0x2016, 0x2017,
      0x2020...0x2027, 0x2030...0x203E, 0x2041...0x2053, 0x2055...0x205E, 0x2190...0x23FF, 0x2500...0x2775,
      0x2794...0x2BFF, 0x2E00...0x2E7F, 0x3001...0x3003, 0x3008...0x3030:
      return (.operator, length)
    default: return (.name, length)
    }
  }

  /// Whether an operator that starts at `offset` touches an operand on its left.
  func isLeftBound(_ offset: Int) -> Bool {
    guard offset > 0 else { return false }
    switch self[offset - 1].scalar {
    case "\0"..." ", "(", "[", "{", ",", ";", ":": return false
    case "/": return !has("*/", at: offset - 2)
    default: return !has("\u{A0}", at: offset - 2) && !(offset == 3 && starts(with: byteOrderMark))
    }
  }

  /// Whether an operator that ends at `offset` touches an operand on its right.
  func isRightBound(_ offset: Int, isLeftBound: Bool) -> Bool {
    guard offset < count else { return false }
    switch self[offset].scalar {
    case "\0"..." ", ")", "]", "}", ",", ";", ":": return false
    case ".": return !isLeftBound
    default: return !opensComment(offset) && !has("\u{A0}", at: offset)
    }
  }

  @inline(__always)
  func opensComment(_ offset: Int) -> Bool { has("//", at: offset) || has("/*", at: offset) }

  func run(of scalar: Unicode.Scalar, at offset: Int) -> Int {
    var end = offset
    while end < count, self[end].isASCII(scalar) { end += 1 }
    return end - offset
  }

  /// Whether `pounds` number signs stand at `offset`.
  func hasPounds(_ pounds: Int, at offset: Int) -> Bool {
    offset + pounds <= count && self[offset..<offset + pounds].allSatisfy { $0.isASCII("#") }
  }
}
