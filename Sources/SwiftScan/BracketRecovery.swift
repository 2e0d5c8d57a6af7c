import Basics

/// Pairs the brackets of half-typed code with indentation as a guide, so that a missing or extra brace damages one
/// declaration and not the rest of the file.
struct BracketRecovery {
  private static var absent: Int32 { Brackets.absent }

  /// Any width would do in a file that does not mix tabs with spaces. This one is Xcode's.
  private static var tabWidth: Int { 4 }

  private(set) var brackets: Brackets

  /// An opener that waits for its closer. Stored narrow, because a file of nothing but openers makes one for each byte.
  private struct OpenGroup {
    let kind: Token.Kind
    let tokenIndex: Int32
    /// The indentation of the line that it is on.
    let indent: Int32
    /// The stack positions of the nearest brace and string at or below this entry, or `absent`.
    let nearestBrace: Int32
    let nearestString: Int32
  }

  private var stack: [OpenGroup] = []
  /// The stack's height at each open `#if`. A branch cannot close what was opened outside it.
  private var floors: [Int] = []
  private var indent = 0

  init(_ text: TokenizedText) {
    brackets = Brackets(unpairedTokens: text.tokens.count)
    for (index, token) in text.tokens.enumerated() {
      if !token.isInterpolated {
        if token.startsLine { followIndentation(of: token, at: index, in: text.bytes) }
        if let directive = Directive(token, in: text.bytes) { follow(directive, at: index) }
      }
      brackets.parents[index] = innermostOpener
      pair(token, at: index)
    }
    abandon(downTo: 0, at: text.tokens.count)
  }

  private var innermostOpener: Int32 { stack.last?.tokenIndex ?? Self.absent }
  private var nearestBrace: Int32 { stack.last?.nearestBrace ?? Self.absent }
  private var nearestString: Int32 { stack.last?.nearestString ?? Self.absent }

  private mutating func pair(_ token: Token, at index: Int) {
    switch token.kind {
    case .leftBrace, .leftParen, .leftBracket, .stringHead: open(token.kind, at: index)
    case .rightBrace: close(braceToClose, at: index)
    case .rightParen: close(top(ifItIs: .leftParen), at: index)
    case .rightBracket: close(top(ifItIs: .leftBracket), at: index)
    case .stringMiddle: abandon(downTo: Int(nearestString) + 1, at: index)
    case .stringTail: close(stringToClose, at: index)
    default: break
    }
  }

  private mutating func open(_ kind: Token.Kind, at index: Int) {
    let position = Int32(stack.count)
    let group = OpenGroup(
      kind: kind,
      tokenIndex: Int32(index),
      indent: Int32(clamping: indent),
      nearestBrace: kind == .leftBrace ? position : nearestBrace,
      nearestString: kind == .stringHead ? position : nearestString)
    stack.append(group)
  }

  private func top(ifItIs kind: Token.Kind) -> Int? { stack.last?.kind == kind ? stack.count - 1 : nil }

  private var stringToClose: Int? { nearestString == Self.absent ? nil : Int(nearestString) }

  private var braceToClose: Int? {
    // A brace in an interpolation cannot close one outside the string.
    guard nearestBrace > nearestString else { return nil }
    let position = Int(nearestBrace)
    // A closer that is indented further than its opener is an extra one.
    if nearestString == Self.absent, indent > Int(stack[position].indent) { return nil }
    return position
  }

  /// Pairs the closer at token `index` with the opener at `position` on the stack, if it has one within reach.
  private mutating func close(_ position: Int?, at index: Int) {
    let floor = floors.last ?? 0
    guard let position, position >= floor else {
      brackets.parents[index] = Self.absent
      return
    }
    abandon(downTo: position + 1, at: index)
    let group = stack.removeLast()
    brackets.ends[Int(group.tokenIndex)] = Int32(index + 1)
    brackets.parents[index] = group.tokenIndex
    indent = Int(group.indent)
  }

  /// Ends the groups above `height`, which never got a closer, before token `index`.
  private mutating func abandon(downTo height: Int, at index: Int) {
    while stack.count > height {
      let group = stack.removeLast()
      brackets.ends[Int(group.tokenIndex)] = Int32(index)
    }
  }

  private mutating func follow(_ directive: Directive, at index: Int) {
    if directive == .if {
      floors.append(stack.count)
      return
    }
    guard let floor = floors.last else { return }
    abandon(downTo: floor, at: index)
    if directive == .endif { floors.removeLast() }
  }

  /// Ends the groups that a line cannot be inside, to judge by its indentation and its first token.
  private mutating func followIndentation(of token: Token, at index: Int, in bytes: [UInt8]) {
    indent = Self.indentation(of: token, in: bytes)
    if Self.startsDeclaration(token, in: bytes) {
      abandonGroups(indentedAtLeast: indent, at: index)
    } else if token.kind == .rightBrace {
      abandonGroups(indentedAtLeast: indent + 1, at: index)
      // An `#if` whose end is not typed yet must not shield the braces around it.
      if floors.last == stack.count { floors.removeLast() }
    } else {
      return
    }
    while let floor = floors.last, floor > stack.count { floors.removeLast() }
  }

  private mutating func abandonGroups(indentedAtLeast limit: Int, at index: Int) {
    var height = stack.count
    while height > 0, Int(stack[height - 1].indent) >= limit { height -= 1 }
    abandon(downTo: height, at: index)
  }

  private static func indentation(of token: Token, in bytes: [UInt8]) -> Int {
    var width = 0
    for byte in bytes[bytes.lineStart(before: token.start)..<token.start] {
      guard byte.isBlank else { break }
      width += byte.isASCII("\t") ? tabWidth : 1
    }
    return width
  }

  private static func startsDeclaration(_ token: Token, in bytes: [UInt8]) -> Bool {
    token.isCapitalizedMacro(in: bytes) || token.kind == .at || token.keyword.isModifier
      || token.keyword.introducesDeclaration
  }
}
