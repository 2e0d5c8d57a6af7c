import Basics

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
  /// Whether an operator that starts at `offset` touches an operand on its left.
  func isLeftBound(_ offset: Int) -> Bool {
    guard offset > 0 else { return false }
    switch self[offset - 1].scalar {
    case "\0"..." ", "(", "[", "{", ",", ";", ":": return false
    case "/": return !has("*/", at: offset - 2)
    default:
      let followsByteOrderMark = has("\u{FEFF}", at: 0) && offset == byteOrderMark.count
      return !followsByteOrderMark && !isNoBreakSpace(at: offset - 2)
    }
  }

  /// Whether an operator that ends at `offset` touches an operand on its right.
  func isRightBound(_ offset: Int, isLeftBound: Bool) -> Bool {
    guard offset < count else { return false }
    switch self[offset].scalar {
    case "\0"..." ", ")", "]", "}", ",", ";", ":": return false
    case ".": return !isLeftBound
    default: return !opensComment(offset) && !isNoBreakSpace(at: offset)
    }
  }

  @inline(__always)
  private func isNoBreakSpace(at offset: Int) -> Bool { has("\u{A0}", at: offset) }

  @inline(__always)
  func opensComment(_ offset: Int) -> Bool { has("//", at: offset) || has("/*", at: offset) }

  /// How many times `scalar` repeats from `offset` on.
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
