import Basics

/// Tokens with their brackets paired and their declarations found: what every reader works on.
///
/// Readers take and return token indexes. An index outside the file is valid and matches nothing.
@usableFromInline
package final class Outline {
  package let text: TokenizedText
  @usableFromInline package let tokens: [Token]
  @usableFromInline package let bytes: [UInt8]
  /// Types, functions, and properties that are not local, in source order.
  package private(set) var declarations: [Declaration] = []
  // See `Brackets`.
  private let ends: [Int32]
  private let parents: [Int32]
  lazy var branches = readBranches()
  package lazy var importedModules = readImports()

  package init(_ text: TokenizedText) {
    let brackets = Brackets(text)
    self.text = text
    tokens = text.tokens
    bytes = text.bytes
    ends = brackets.ends
    parents = brackets.parents
    declarations = readDeclarations()
  }

  /// The index of every token.
  @inlinable
  package var all: Range<Int> { tokens.indices }

  @inlinable
  package func kind(_ index: Int) -> Token.Kind? { tokens[safe: index]?.kind }

  @inlinable
  package func keyword(_ index: Int) -> Keyword { tokens[safe: index]?.keyword ?? .none }

  @inlinable
  package func startsLine(_ index: Int) -> Bool { tokens[safe: index]?.startsLine ?? true }

  package func directive(_ index: Int) -> Directive? {
    kind(index) == .poundWord ? Directive(tokens[index], in: bytes) : nil
  }

  /// Whether the token is spelt exactly so.
  @inlinable @inline(__always)
  package func spells(_ index: Int, _ spelling: StaticString) -> Bool {
    guard let token = tokens[safe: index] else { return false }
    return token.spells(spelling, in: bytes)
  }

  /// The tokens that are spelt exactly so, in `range` or in the whole file.
  @inlinable
  package func indexes(of spelling: StaticString, in range: Range<Int>? = nil) -> [Int] {
    let searched = (range ?? all).clamped(to: all)
    return searched.filter { tokens[$0].spells(spelling, in: bytes) }
  }

  /// The token's text, without the backticks around a name.
  package func word(_ index: Int) -> String {
    withWord(index) { String(utf8: $0) }
  }

  /// Makes no string of the word, which matters to readers that try every token.
  @inlinable
  package func withWord<Result>(_ index: Int, _ body: (UnsafeBufferPointer<UInt8>) -> Result) -> Result {
    bytes.withUnsafeBufferPointer { body(UnsafeBufferPointer(rebasing: $0[offsets(ofWord: index)])) }
  }

  /// The token's text if it is a name.
  package func name(_ index: Int) -> String? { kind(index) == .name ? word(index) : nil }

  @inlinable @inline(__always)
  package func name(_ index: Int, startsWith prefix: StaticString) -> Bool {
    guard kind(index) == .name else { return false }
    let word = offsets(ofWord: index)
    return word.count >= prefix.utf8CodeUnitCount && bytes.has(prefix, at: word.lowerBound)
  }

  package func name(_ index: Int, startsWithAnyOf prefixes: [String]) -> Bool {
    guard kind(index) == .name else { return false }
    return withWord(index) { word in
      prefixes.contains { prefix in prefix.withBytes { word.has($0, at: 0) } }
    }
  }

  @inlinable
  package func isCapitalized(_ index: Int) -> Bool { kind(index) == .name && bytes[tokens[index].start].isUppercase }

  /// The bytes from the first token of `range` to its last.
  package func offsets(of range: Range<Int>) -> Range<Int> {
    let range = range.clamped(to: all)
    let start = tokens[safe: range.lowerBound]?.start ?? bytes.count
    return range.isEmpty ? start..<start : start..<tokens[range.upperBound - 1].end
  }

  package func source(of range: Range<Int>) -> String { String(utf8: bytes[offsets(of: range)]) }

  /// The index after this token and, if it opens a group, all of the group.
  package func after(_ index: Int) -> Int {
    guard let end = ends[safe: index] else { return index + 1 }
    return Int(end)
  }

  /// The bracket that encloses this token; for a closer, the one that it closes.
  package func opener(around index: Int) -> Int? {
    guard let parent = parents[safe: index], parent != Brackets.absent else { return nil }
    return Int(parent)
  }

  /// The tokens between an opener and its closer.
  package func contents(of opener: Int) -> Range<Int> {
    let end = after(opener)
    return span(opener + 1, isClosed(opener) ? end - 1 : end)
  }

  /// The bytes between an opener and its closer, comments included. `first` skips leading tokens.
  package func innerOffsets(of opener: Int, from first: Int? = nil) -> Range<Int> {
    let first = first ?? opener + 1
    guard let before = tokens[safe: first - 1], let last = tokens[safe: after(opener) - 1] else { return 0..<0 }
    return span(before.end, isClosed(opener) ? last.start : last.end)
  }

  /// The tokens of `range` that no bracket within it encloses.
  package func topLevel(_ range: Range<Int>) -> some Sequence<Int> {
    sequence(state: range.lowerBound) { next -> Int? in
      guard next < range.upperBound else { return nil }
      let index = next
      next = self.after(index)
      return index
    }
  }

  func isCloser(_ index: Int) -> Bool {
    switch kind(index) {
    case .rightBrace, .rightParen, .rightBracket, .stringTail: true
    default: false
    }
  }

  /// The `?` or `!` after an optional.
  package func isUnwrapMark(_ index: Int) -> Bool { spells(index, "?") || spells(index, "!") }

  /// The dot of `Shop.Tag`, or the colons of `Shop::Tag`.
  func isNameSeparator(_ index: Int) -> Bool { kind(index) == .dot || kind(index) == .doubleColon }

  @inlinable
  func offsets(ofWord index: Int) -> Range<Int> { tokens[safe: index]?.wordOffsets(in: bytes) ?? 0..<0 }

  private func isClosed(_ opener: Int) -> Bool {
    let last = after(opener) - 1
    return isCloser(last) && self.opener(around: last) == opener
  }
}
