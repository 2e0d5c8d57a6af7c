import Basics

/// `#if` and its companions.
package enum Directive {
  case `if`, elseif, `else`, endif

  init?(_ token: Token, in bytes: [UInt8]) {
    guard token.kind == .poundWord else { return nil }
    switch token.end - token.start {
    case 3 where bytes.has("#if", at: token.start): self = .if
    case 7 where bytes.has("#elseif", at: token.start): self = .elseif
    case 5 where bytes.has("#else", at: token.start): self = .else
    case 6 where bytes.has("#endif", at: token.start): self = .endif
    default: return nil
    }
  }
}

/// Pairs brackets, and the head of an interpolated string with its tail.
///
/// Balanced code is paired by nesting alone. Half-typed code is paired again with indentation as a guide, so that a
/// missing or extra brace damages one declaration and not the rest of the file.
struct Brackets {
  /// For each token, the index after it and all that it encloses.
  private(set) var ends: [Int32]
  /// For each token, the opener around it, or -1. A closer counts as inside its opener.
  private(set) var parents: [Int32]

  /// Stored narrow, because a file of nothing but openers makes one for each byte.
  private struct Open {
    let kind: Token.Kind
    private let numbers: (index: Int32, indent: Int32, brace: Int32, string: Int32)

    init(index: Int, kind: Token.Kind, indent: Int, brace: Int, string: Int) {
      (self.kind, numbers) = (kind, (Int32(index), Int32(clamping: indent), Int32(brace), Int32(string)))
    }

    var index: Int { Int(numbers.index) }
    var indent: Int { Int(numbers.indent) }
    /// Stack positions of the nearest brace and string at or below this entry, or -1.
    var brace: Int { Int(numbers.brace) }
    var string: Int { Int(numbers.string) }
  }

  private var stack: [Open] = []
  /// The stack's height at each open `#if`. A branch cannot close what was opened outside it.
  private var floors: [Int] = []
  private var isBalanced = true
  private var indent = 0
  private let usesIndentation: Bool

  init(_ text: TokenizedText) {
    self.init(text, usesIndentation: false)
    if !isBalanced { self.init(text, usesIndentation: true) }
  }

  private init(_ text: TokenizedText, usesIndentation: Bool) {
    self.usesIndentation = usesIndentation
    ends = text.tokens.indices.map { Int32(truncatingIfNeeded: $0 &+ 1) }
    parents = Array(repeating: -1, count: text.tokens.count)
    var parent: Int32 = -1
    for (index, token) in text.tokens.enumerated() {
      let isPlain = token.kind.rawValue < Token.Kind.leftParen.rawValue && token.kind != .poundWord
      if isPlain, !usesIndentation {
        parents[index] = parent
        continue
      }
      if usesIndentation, token.startsLine, !token.isInterpolated { followIndentation(of: token, at: index, in: text) }
      if token.kind == .poundWord, !token.isInterpolated { follow(Directive(token, in: text.bytes), at: index) }
      parents[index] = Int32(stack.last?.index ?? -1)
      pair(token, at: index)
      parent = Int32(stack.last?.index ?? -1)
    }
    abandon(downTo: 0, at: text.tokens.count)
    // Frees its room before a second pass needs as much.
    stack = []
  }

  @inline(__always)
  private mutating func pair(_ token: Token, at index: Int) {
    let (brace, string) = (stack.last?.brace ?? -1, stack.last?.string ?? -1)
    switch token.kind {
    case .leftBrace, .leftParen, .leftBracket, .stringHead:
      stack.append(
        Open(
          index: index, kind: token.kind, indent: indent, brace: token.kind == .leftBrace ? stack.count : brace,
          string: token.kind == .stringHead ? stack.count : string))
    case .rightBrace:
      let isTooDeep = usesIndentation && brace >= 0 && stack[brace].indent < indent && string < 0
      close(brace > string && !isTooDeep ? brace : -1, at: index)
    case .rightParen: close(stack.last?.kind == .leftParen ? stack.count - 1 : -1, at: index)
    case .rightBracket: close(stack.last?.kind == .leftBracket ? stack.count - 1 : -1, at: index)
    case .stringMiddle: abandon(downTo: string + 1, at: index)
    case .stringTail: close(string, at: index)
    default: break
    }
  }

  private mutating func close(_ position: Int, at index: Int) {
    guard position >= floors.last ?? 0 else {
      isBalanced = false
      parents[index] = -1
      return
    }
    abandon(downTo: position + 1, at: index)
    let open = stack.removeLast()
    ends[open.index] = Int32(index + 1)
    parents[index] = Int32(open.index)
    indent = open.indent
  }

  /// Ends the groups above `height`, which never got a closer, before token `index`.
  private mutating func abandon(downTo height: Int, at index: Int) {
    while stack.count > height {
      ends[stack.removeLast().index] = Int32(index)
      isBalanced = false
    }
  }

  private mutating func follow(_ directive: Directive?, at index: Int) {
    guard let directive else { return }
    if directive == .if { return floors.append(stack.count) }
    guard let floor = floors.last else { return }
    abandon(downTo: floor, at: index)
    if directive == .endif { floors.removeLast() }
  }

  private mutating func followIndentation(of token: Token, at index: Int, in text: TokenizedText) {
    indent = text.bytes[text.bytes.lineStart(before: token.start)..<token.start].prefix { $0.isBlank }
      .reduce(0) { $0 + ($1 == 9 ? 4 : 1) }
    let isMacro = token.kind == .poundWord && text.bytes[token.start + 1].isUppercase
    let declares = isMacro || token.kind == .at || token.keyword.isModifier || token.keyword.introducesDeclaration
    guard declares || token.kind == .rightBrace else { return }
    var height = stack.count
    while height > 0, stack[height - 1].indent >= indent + (declares ? 0 : 1) { height -= 1 }
    abandon(downTo: height, at: index)
    // An `#if` whose end is not typed yet must not shield the braces around it.
    if !declares, height == floors.last { floors.removeLast() }
    while let floor = floors.last, floor > height { floors.removeLast() }
  }
}
