import Basics

/// Pairs brackets, and the head of an interpolated string with its tail.
///
/// Balanced code is paired by nesting alone. Any other is left to `BracketRecovery`.
struct Brackets {
  /// Stands for a missing token index or stack position, where an optional would double the size of an array. It is
  /// below every real one.
  static var absent: Int32 { -1 }

  /// For each token, the index after it and all that it encloses.
  var ends: [Int32]
  /// For each token, the opener around it, or `absent`. A closer counts as inside its opener.
  var parents: [Int32]

  init(_ text: TokenizedText) { self = Self.balanced(text) ?? BracketRecovery(text).brackets }

  init(unpairedTokens count: Int) {
    ends = Array(unsafeUninitializedCapacity: count) { ends, filled in
      for index in 0..<count { ends[index] = Int32(truncatingIfNeeded: index &+ 1) }
      filled = count
    }
    parents = Array(repeating: Self.absent, count: count)
  }

  private static func balanced(_ text: TokenizedText) -> Brackets? {
    var brackets = Brackets(unpairedTokens: text.tokens.count)
    let isBalanced = brackets.ends.withUnsafeMutableBufferPointer { ends in
      brackets.parents.withUnsafeMutableBufferPointer { pair(text, ends: ends, parents: $0) }
    }
    return isBalanced ? brackets : nil
  }

  /// Returns whether the text is balanced. It needs no stack, since `parents` leads from each opener to the next one out.
  private static func pair(
    _ text: TokenizedText, ends: UnsafeMutableBufferPointer<Int32>, parents: UnsafeMutableBufferPointer<Int32>
  ) -> Bool {
    let tokens = text.tokens
    var opener = absent
    // The opener around each open `#if`. A branch must close what it opens, and nothing else.
    var floors: [Int32] = []
    for index in tokens.indices {
      let token = tokens[index]
      parents[index] = opener
      if token.kind.isOpener {
        opener = Int32(truncatingIfNeeded: index)
      } else if let wanted = token.kind.opener {
        guard opener != absent, tokens[Int(opener)].kind == wanted else { return false }
        if token.kind == .stringMiddle { continue }
        guard opener != floors.last else { return false }
        ends[Int(opener)] = Int32(truncatingIfNeeded: index &+ 1)
        opener = parents[Int(opener)]
      } else if token.kind == .poundWord, !token.isInterpolated, let directive = Directive(token, in: text.bytes) {
        if directive == .if { floors.append(opener) }
        if let floor = floors.last, floor != opener { return false }
        if directive == .endif { _ = floors.popLast() }
      }
    }
    return opener == absent
  }
}

extension Token.Kind {
  @inline(__always)
  fileprivate var isOpener: Bool {
    switch self {
    case .leftParen, .leftBracket, .leftBrace, .stringHead: true
    default: false
    }
  }

  /// The kind of token that one of this kind closes or continues.
  @inline(__always)
  fileprivate var opener: Token.Kind? {
    switch self {
    case .rightParen: .leftParen
    case .rightBracket: .leftBracket
    case .rightBrace: .leftBrace
    case .stringMiddle, .stringTail: .stringHead
    default: nil
    }
  }
}
