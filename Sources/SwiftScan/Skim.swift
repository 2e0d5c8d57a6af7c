import Basics

/// The names that a file may declare, found without lexing its code, at a tenth of the cost.
///
/// It looks for keywords as bytes, and lexes only the header that follows each. So it misses no declaration, but it also
/// takes those in comments, in strings and inside functions.
package struct Skim: Sendable {
  /// A longer one is a sentence in a comment, or so rare that the file may as well be lexed.
  private static let longestHeader = 1024

  /// Of types and extensions. For an extension of `A.B`, the `B`.
  package private(set) var types: [String] = []
  /// The other names in their headers, among which are those that they inherit.
  package private(set) var parents: [String] = []
  package private(set) var functions: [String] = []
  /// Those of them that may take or return a value.
  package private(set) var functionsWithValues: [String] = []

  /// Nil where only an `Outline` can tell, as for an operator.
  package init?(_ bytes: [UInt8]) {
    var lexer = Lexer(bytes)
    for offset in KeywordSieve.shared.offsets(in: bytes) {
      lexer.restart(at: offset)
      guard readHeader(&lexer), lexer.offset - offset < Self.longestHeader else { return nil }
    }
  }

  /// Returns whether it was understood.
  private mutating func readHeader(_ lexer: inout Lexer) -> Bool {
    switch lexer.next()?.keyword {
    case .func:
      guard let name = lexer.next() else { return true }
      if name.kind == .name { readFunction(named: name.word(in: lexer.bytes), &lexer) }
      return name.kind != .operator
    case .class, .struct, .enum, .actor, .protocol, .extension:
      readType(&lexer)
      return true
    default:
      return true
    }
  }

  private mutating func readFunction(named name: String, _ lexer: inout Lexer) {
    functions.append(name)
    if !Self.opensBodyAfterEmptyParentheses(&lexer) { functionsWithValues.append(name) }
  }

  private static func opensBodyAfterEmptyParentheses(_ lexer: inout Lexer) -> Bool {
    // `async` and `throws`.
    let mostEffects = 2
    guard lexer.next()?.kind == .leftParen, lexer.next()?.kind == .rightParen else { return false }
    var next = lexer.next()
    for _ in 0..<mostEffects where next?.kind == .name { next = lexer.next() }
    return next?.kind == .leftBrace
  }

  private mutating func readType(_ lexer: inout Lexer) {
    let limit = lexer.offset + Self.longestHeader
    // `class func` declares no type.
    guard var name = lexer.next(), name.kind == .name, name.keyword == .none else { return }
    var next = lexer.next()
    while next?.kind == .dot || next?.kind == .doubleColon, lexer.offset < limit {
      next = lexer.next()
      guard let inner = next, inner.kind == .name else { break }
      name = inner
      next = lexer.next()
    }
    types.append(name.word(in: lexer.bytes))
    // In a sentence, the next word follows at once. No header goes on like that but with `where`.
    guard next?.kind != .name else { return }
    while let token = next, token.kind != .leftBrace, lexer.offset < limit {
      if token.kind == .name { parents.append(token.word(in: lexer.bytes)) }
      next = lexer.next()
    }
  }
}

/// Finds where a word may start like the keyword of a type or a function, by a hash of its first four bytes.
private struct KeywordSieve {
  static let shared = KeywordSieve(["class", "struct", "enum", "actor", "protocol", "extension", "func"])

  private static var hashBits: Int { 12 }
  private static var startLength: Int { MemoryLayout<UInt32>.size }

  private var isKeywordHash = [Bool](repeating: false, count: 1 << hashBits)

  private init(_ keywords: [String]) {
    for keyword in keywords { isKeywordHash[Array(keyword.utf8).withUnsafeBytes { Self.hash($0, at: 0) }] = true }
  }

  func offsets(in bytes: [UInt8]) -> [Int] {
    var found: [Int] = []
    bytes.withUnsafeBytes { text in
      isKeywordHash.withUnsafeBufferPointer { isKeywordHash in
        for offset in span(0, text.count - Self.startLength) where isKeywordHash[Self.hash(text, at: offset)] {
          let startsWord = offset == 0 || !text[offset - 1].continuesName
          if startsWord, text[offset].isLowercase { found.append(offset) }
        }
      }
    }
    return found
  }

  /// Any odd factor with well-mixed bits would do.
  @inline(__always)
  private static func hash(_ text: UnsafeRawBufferPointer, at offset: Int) -> Int {
    let start = text.loadUnaligned(fromByteOffset: offset, as: UInt32.self)
    return Int((start &* 0x9E37_79B1) &>> UInt32(UInt32.bitWidth - hashBits))
  }
}

extension Lexer {
  /// Goes on elsewhere, as if the text began there.
  fileprivate mutating func restart(at start: Int) {
    offset = start
    tokens.removeAll(keepingCapacity: true)
    openStrings.removeAll()
  }

  fileprivate mutating func next() -> Token? { advance() ? tokens.last : nil }
}

extension Token {
  fileprivate func word(in bytes: [UInt8]) -> String { String(utf8: bytes[wordOffsets(in: bytes)]) }
}
