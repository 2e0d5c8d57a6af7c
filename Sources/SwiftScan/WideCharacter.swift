import Basics

/// A character outside ASCII, as the lexer sees it.
struct WideCharacter {
  enum Kind {
    case name, `operator`, curlyQuote
    /// An accent or the like, which continues a name or an operator.
    case combining
    /// White space, a stray closing quote or invalid UTF-8.
    case skipped
  }

  let kind: Kind
  /// In bytes.
  let length: Int

  /// Invalid UTF-8 is skipped byte by byte.
  static var invalid: WideCharacter { WideCharacter(kind: .skipped, length: 1) }

  /// The length that the first byte of a character announces in UTF-8, if it can be a first byte.
  fileprivate static func length(startingWith lead: UInt8) -> Int? {
    switch lead {
    case 0xC2...0xDF: 2
    case 0xE0...0xEF: 3
    case 0xF0...0xF4: 4
    default: nil
    }
  }

  /// The ranges of combining characters and operators are those of Swift's grammar.
  fileprivate static func kind(ofCodePoint value: UInt32) -> Kind {
    switch value {
    case ("“" as Unicode.Scalar).value:
      .curlyQuote
    case 0x80...0xA0, 0x1680, 0x2000...0x200A, 0x2028, 0x2029, 0x201D, 0x202F, 0x205F, 0x3000, 0xFEFF, 0xFFFD:
      .skipped
    case 0x300...0x36F, 0x1DC0...0x1DFF, 0x20D0...0x20FF, 0xFE00...0xFE0F, 0xFE20...0xFE2F:
      .combining
    case 0xA1...0xA7, 0xA9, 0xAB, 0xAC, 0xAE, 0xB0, 0xB1, 0xB6, 0xBB, 0xBF, 0xD7, 0xF7, 0x2016, 0x2017,
      0x2020...0x2027, 0x2030...0x203E, 0x2041...0x2053, 0x2055...0x205E, 0x2190...0x23FF, 0x2500...0x2775,
      0x2794...0x2BFF, 0x2E00...0x2E7F, 0x3001...0x3003, 0x3008...0x3030:
      .operator
    default:
      .name
    }
  }
}

// In each of these, the byte at `offset` is outside ASCII.
extension [UInt8] {
  func wideCharacter(at offset: Int) -> WideCharacter {
    let lead = self[offset]
    guard let length = WideCharacter.length(startingWith: lead), offset + length <= count else { return .invalid }
    // The first byte spends a bit for each byte of the length, and one more. Each of the others holds six bits.
    var value = UInt32(lead) & (0xFF >> UInt32(length + 1))
    for byte in self[offset + 1..<offset + length] {
      guard byte.isContinuation else { return .invalid }
      value = value << 6 | UInt32(byte & 0b11_1111)
    }
    return WideCharacter(kind: WideCharacter.kind(ofCodePoint: value), length: length)
  }

  /// The end of the character, if the lexer skips it.
  func endOfWideSpace(at offset: Int) -> Int? {
    let character = wideCharacter(at: offset)
    return character.kind == .skipped ? offset + character.length : nil
  }

  /// The end of the character, if it can continue a name or an operator, as `kind` says.
  func endOfWideCharacter(at offset: Int, continuing kind: WideCharacter.Kind) -> Int? {
    let character = wideCharacter(at: offset)
    guard character.kind == kind || character.kind == .combining else { return nil }
    return offset + character.length
  }
}
