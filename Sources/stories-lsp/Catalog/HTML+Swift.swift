import Basics
import SwiftScan

extension HTML {
  /// The CSS classes of coloured code.
  private enum Highlight: String {
    case comment, string, number, keyword, type, member
  }

  /// Swift, coloured by our own tokens.
  init(highlighting source: String) {
    let code = TokenizedText(Array(source.utf8))
    var parts: [HTML] = []
    var offset = 0
    func mark(_ range: Range<Int>, as highlight: Highlight) {
      let before = String(utf8: code.bytes[offset..<range.lowerBound])
      let inside = String(utf8: code.bytes[range])
      parts.append(#"\#(before)<span class="\#(highlight.rawValue)">\#(inside)</span>"#)
      offset = range.upperBound
    }
    // The index after the last token has the comments at the end.
    for index in 0...code.tokens.count {
      for comment in code.comments(before: index) { mark(comment, as: .comment) }
      if let token = code.tokens[safe: index], let highlight = Self.highlight(ofToken: index, in: code) {
        mark(token.start..<token.end, as: highlight)
      }
    }
    self = "\(parts)\(String(utf8: code.bytes[offset...]))"
  }

  private static func highlight(ofToken index: Int, in code: TokenizedText) -> Highlight? {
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
