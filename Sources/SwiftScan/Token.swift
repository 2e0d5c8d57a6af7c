import Basics

/// One token of Swift source. Comments and white space are not tokens: see `Trivia.swift`.
///
/// Readers in other modules try every token. Only what is `@usableFromInline` is compared there without a call.
@usableFromInline
package struct Token: Equatable, Sendable {
  @usableFromInline
  package enum Kind: UInt8, Sendable {
    case name, number, placeholder, regex, unknown
    /// `#if`, `#Preview`, `#selector`.
    case poundWord
    case `operator`, at, backslash, dot, comma, colon, doubleColon, semicolon
    case leftParen, rightParen, leftBracket, rightBracket, leftBrace, rightBrace
    /// A literal without interpolation, quotes included.
    case string
    /// The parts of `"head\(a)middle\(b)tail"`. A tail is empty where a line break cut the literal short.
    case stringHead, stringMiddle, stringTail
  }

  // Narrow, so that a token takes twelve bytes.
  @usableFromInline var startOffset: Int32
  @usableFromInline var endOffset: Int32
  @usableFromInline package var kind: Kind
  @usableFromInline package var keyword: Keyword
  @usableFromInline package var startsLine: Bool
  /// Inside an interpolation, where lexing cannot be resumed without the enclosing literal's state.
  var isInterpolated: Bool

  @inlinable package var start: Int { Int(startOffset) }
  @inlinable package var end: Int { Int(endOffset) }

  @inlinable @inline(__always)
  func spells(_ spelling: StaticString, in bytes: [UInt8]) -> Bool {
    end &- start == spelling.utf8CodeUnitCount && bytes.has(spelling, at: start)
  }

  /// Its bytes, without the backticks around a name.
  @inlinable @inline(__always)
  func wordOffsets(in bytes: [UInt8]) -> Range<Int> {
    let hasBackticks = kind == .name && bytes[start].isASCII("`")
    return hasBackticks ? start + 1..<end - 1 : start..<end
  }

  /// `#Preview`, but not `#if` or `#selector`.
  @inline(__always)
  func isCapitalizedMacro(in bytes: [UInt8]) -> Bool { kind == .poundWord && bytes[start + 1].isUppercase }

  func shifted(by distance: Int) -> Token {
    var token = self
    token.startOffset += Int32(distance)
    token.endOffset += Int32(distance)
    return token
  }
}
