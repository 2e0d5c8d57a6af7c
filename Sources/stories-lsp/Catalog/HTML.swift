import Basics
import SwiftScan

/// Markup in which every interpolated string is escaped. Only other `HTML` goes in as it is.
struct HTML: ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    var text = ""

    init(literalCapacity: Int, interpolationCount: Int) { text.reserveCapacity(literalCapacity * 2) }

    mutating func appendLiteral(_ literal: String) { text += literal }
    mutating func appendInterpolation(_ number: Int) { text += String(number) }
    mutating func appendInterpolation(_ markup: HTML?) { text += markup?.text ?? "" }
    mutating func appendInterpolation(_ parts: [HTML]) { for part in parts { text += part.text } }

    mutating func appendInterpolation(_ plain: String) {
      guard plain.utf8.contains(where: { $0 == 0 || $0 == 34 || $0 == 38 || $0 == 39 || $0 == 60 || $0 == 62 }) else {
        text += plain
        return
      }
      let entities = [
        ("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\"", "&quot;"), ("'", "&#39;"), ("\0", "\u{FFFD}"),
      ]
      text += entities.reduce(plain) { $0.replacingAll($1.0, with: $1.1) }
    }
  }

  let text: String

  init(stringLiteral literal: String) { text = literal }
  init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }
}

extension HTML {
  /// Swift, coloured by our own tokens.
  init(highlighting source: String) {
    let code = TokenizedText(Array(source.utf8))
    var parts: [HTML] = []
    var offset = 0
    let mark = { (range: Range<Int>, style: String) in
      let (before, inside) = (String(utf8: code.bytes[offset..<range.lowerBound]), String(utf8: code.bytes[range]))
      parts.append("\(before)<span class=\"\(style)\">\(inside)</span>")
      offset = range.upperBound
    }
    for index in 0...code.tokens.count {
      for comment in code.comments(before: index) { mark(comment, "comment") }
      if let token = code.tokens[safe: index], let style = Self.style(ofToken: index, in: code) {
        mark(token.start..<token.end, style)
      }
    }
    self = "\(parts)\(String(utf8: code.bytes[offset...]))"
  }

  /// A doc comment, with its paragraphs, its bullets and its `code`.
  init(documentation: String) {
    let inline = { (line: String) -> [HTML] in
      let parts = line.unicodeScalars.split(separator: "`", omittingEmptySubsequences: false).map(String.init)
      return parts.count % 2 == 0
        ? ["\(line)"] : parts.enumerated().map { $0 % 2 == 0 ? "\($1)" : "<code>\($1)</code>" }
    }
    let paragraphs = documentation.lines.split { $0.trimmed.isEmpty }.map { lines -> HTML in
      let isBullet = { (line: String) in line.trimmed.hasPrefix("- ") || line.trimmed.hasPrefix("* ") }
      let joined = lines.map { isBullet($0) ? "\n• " + $0.trimmed.dropFirst(2) : " " + $0.trimmed }.joined()
      return "<p>\(inline(joined.trimmed))</p>"
    }
    self = "\(paragraphs)"
  }

  private static func style(ofToken index: Int, in code: TokenizedText) -> String? {
    let (token, previous) = (code.tokens[index], code.tokens[safe: index - 1]?.kind)
    switch token.kind {
    case .string, .stringHead, .stringMiddle, .stringTail, .regex: return "string"
    case .number: return "number"
    case .poundWord, .at: return "keyword"
    case .name where token.keyword.isReserved || previous == .at: return "keyword"
    case .name where code.bytes[token.start].isUppercase: return "type"
    case .name where previous == .dot: return "member"
    default: return nil
    }
  }
}
