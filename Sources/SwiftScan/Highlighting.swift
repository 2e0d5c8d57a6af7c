import Basics

/// A piece of code that has a colour.
package struct Highlight {
  /// Also the name of its CSS class.
  package enum Kind: String {
    case comment, string, number, keyword, type, member
  }

  /// Nil for plain text.
  package let kind: Kind?
  package let text: String

  /// The whole of `source`, in order.
  package static func pieces(of source: String) -> [Highlight] {
    let code = TokenizedText(Array(source.utf8))
    var pieces: [Highlight] = []
    var offset = 0
    func add(upTo end: Int, as kind: Kind?) {
      if end > offset { pieces.append(Highlight(kind: kind, text: String(utf8: code.bytes[offset..<end]))) }
      offset = end
    }

    // The index after the last token has the comments at the end.
    for index in 0...code.tokens.count {
      for comment in code.comments(before: index) {
        add(upTo: comment.lowerBound, as: nil)
        add(upTo: comment.upperBound, as: .comment)
      }
      guard let token = code.tokens[safe: index], let kind = kind(ofToken: index, in: code) else { continue }
      add(upTo: token.start, as: nil)
      add(upTo: token.end, as: kind)
    }
    add(upTo: code.bytes.count, as: nil)
    return pieces
  }

  private static func kind(ofToken index: Int, in code: TokenizedText) -> Kind? {
    let token = code.tokens[index]
    let previous = code.tokens[safe: index - 1]?.kind
    switch token.kind {
    case .string, .stringHead, .stringMiddle, .stringTail, .regex: return .string
    case .number: return .number
    case .poundWord, .at: return .keyword
    case .name where token.keyword.isReserved || previous == .at: return .keyword
    case .name where code.bytes[token.start].isUppercase: return .type
    case .name where previous == .dot: return .member
    default: return nil
    }
  }
}
