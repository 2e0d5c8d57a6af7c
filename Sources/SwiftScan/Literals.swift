import Basics

package enum StringPart: Equatable {
  case text(String)
  /// The tokens inside `\( )`.
  case interpolation(Range<Int>)
}

extension Outline {
  /// The value of `range` if it is one string literal without interpolation.
  package func string(_ range: Range<Int>?) -> String? {
    guard let range, range.count == 1, case .text(let text)? = stringParts(range)?.only else { return nil }
    return text
  }

  /// The pieces of `range` if it is one string literal.
  package func stringParts(_ range: Range<Int>) -> [StringPart]? {
    let first = range.lowerBound
    guard kind(first) == .string || kind(first) == .stringHead, after(first) == range.upperBound else { return nil }
    let mode = stringMode(first)
    let margin = mode.isMultiline ? closingMargin(of: tokens[range.upperBound - 1], mode: mode) : 0
    var parts = [StringPart.text(value(ofText: first, mode: mode, margin: margin))]
    var previousText = first
    for index in topLevel(first + 1..<range.upperBound) where kind(index) == .stringMiddle || kind(index) == .stringTail
    {
      parts.append(.interpolation(previousText + 1..<index))
      parts.append(.text(value(ofText: index, mode: mode, margin: margin)))
      previousText = index
    }
    if mode.isMultiline { dropLineBreaksAtDelimiters(&parts) }
    return parts
  }

  /// The bytes between the quotes of the literal that starts at token `index`.
  package func quotedOffsets(_ index: Int) -> Range<Int> {
    let mode = stringMode(index)
    let firstText = textOffsets(of: tokens[index], mode: mode)
    let lastText = textOffsets(of: tokens[after(index) - 1], mode: mode)
    return span(firstText.lowerBound, lastText.upperBound)
  }

  private func stringMode(_ index: Int) -> StringMode {
    let start = tokens[index].start
    return StringMode(bytes, at: start, pounds: bytes.run(of: "#", at: start))
  }

  /// The bytes of one piece of a literal, without the quotes, `\(` or `)` at its ends.
  private func textOffsets(of token: Token, mode: StringMode) -> Range<Int> {
    let startsLiteral = token.kind == .string || token.kind == .stringHead
    let openerLength = startsLiteral ? mode.delimiterLength : ")".utf8.count
    let start = min(token.start + openerLength, token.end)
    if token.kind == .stringHead || token.kind == .stringMiddle {
      return span(start, token.end - mode.escapeLength - "(".utf8.count)
    }
    let closer = token.end - mode.delimiterLength
    let isClosed = closer >= start && bytes[closer] == mode.quote
    return span(start, isClosed ? closer : token.end)
  }

  /// The indentation of a multi-line literal's closing quotes, which each of its lines loses.
  private func closingMargin(of token: Token, mode: StringMode) -> Int {
    bytes[textOffsets(of: token, mode: mode)].reversed().prefix { $0.isBlank }.count
  }

  private func value(ofText index: Int, mode: StringMode, margin: Int) -> String {
    var decoder = LiteralDecoder(bytes, range: textOffsets(of: tokens[index], mode: mode), mode: mode, margin: margin)
    return decoder.decode()
  }

  /// The line breaks after the opening quotes and before the closing ones are not part of the value.
  private func dropLineBreaksAtDelimiters(_ parts: inout [StringPart]) {
    if case .text(let text)? = parts.first, let rest = text.withoutPrefix("\n") { parts[0] = .text(rest) }
    if case .text(let text)? = parts.last, let rest = text.withoutSuffix("\n") { parts[parts.count - 1] = .text(rest) }
  }
}

extension Outline {
  /// Whether the token is a string, or a part of one around an interpolation.
  package func isStringPiece(_ index: Int) -> Bool {
    switch kind(index) {
    case .string, .stringHead, .stringMiddle, .stringTail: true
    default: false
    }
  }
}
