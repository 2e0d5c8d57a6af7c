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
    let texts =
      [first] + topLevel(first + 1..<range.upperBound).filter { kind($0) == .stringMiddle || kind($0) == .stringTail }
    var parts: [StringPart] = []
    for (position, index) in texts.enumerated() {
      if position > 0 { parts.append(.interpolation(texts[position - 1] + 1..<index)) }
      parts.append(.text(unescaped(textOffsets(of: tokens[index], mode: mode), mode: mode, margin: margin)))
    }
    if mode.isMultiline {
      if case .text(let text) = parts[0] { parts[0] = .text(text.withoutPrefix("\n") ?? text) }
      if case .text(let text)? = parts.last { parts[parts.count - 1] = .text(text.withoutSuffix("\n") ?? text) }
    }
    return parts
  }

  /// The bytes between the quotes of the literal that starts at token `index`.
  package func quotedOffsets(_ index: Int) -> Range<Int> {
    let mode = stringMode(index)
    return span(
      textOffsets(of: tokens[index], mode: mode).lowerBound,
      textOffsets(of: tokens[after(index) - 1], mode: mode).upperBound)
  }

  private func stringMode(_ index: Int) -> StringMode {
    StringMode(bytes, at: tokens[index].start, pounds: bytes.run(of: "#", at: tokens[index].start))
  }

  private func textOffsets(of token: Token, mode: StringMode) -> Range<Int> {
    let isFirst = token.kind == .string || token.kind == .stringHead
    let start = min(token.start + (isFirst ? mode.delimiterLength : 1), token.end)
    if token.kind == .stringHead || token.kind == .stringMiddle { return span(start, token.end - mode.pounds - 2) }
    let closer = token.end - mode.delimiterLength
    return span(start, closer >= start && bytes[closer] == mode.quote ? closer : token.end)
  }

  private func closingMargin(of token: Token, mode: StringMode) -> Int {
    bytes[textOffsets(of: token, mode: mode)].reversed().prefix { $0.isBlank }.count
  }

  private func unescaped(_ range: Range<Int>, mode: StringMode, margin: Int) -> String {
    var text: [UInt8] = []
    var offset = range.lowerBound
    let skipLineBreak = { [bytes] (offset: inout Int) in
      offset += bytes.has("\r\n", at: offset) ? 2 : 1
      offset += bytes[span(min(offset, range.upperBound), range.upperBound)].prefix(margin).prefix { $0.isBlank }.count
    }
    while offset < range.upperBound {
      let escaped = offset + 1 + mode.pounds
      if bytes[offset].isLineBreak {
        text.append(10)
        skipLineBreak(&offset)
      } else if bytes[offset].isASCII("\\"), escaped < range.upperBound, bytes.hasPounds(mode.pounds, at: offset + 1) {
        offset = escaped + 1
        switch bytes[escaped].scalar {
        case "n": text.append(10)
        case "r": text.append(13)
        case "t": text.append(9)
        case "0": text.append(0)
        case "\n", "\r":
          offset = escaped
          skipLineBreak(&offset)
        case "u":
          let digits = bytes[offset..<range.upperBound].dropFirst().prefix(8).prefix { !$0.isASCII("}") }
          text += String(UInt32(String(utf8: digits), radix: 16).flatMap(Unicode.Scalar.init) ?? "\u{FFFD}").utf8
          offset += digits.count + 2
        default: text.append(bytes[escaped])
        }
      } else {
        text.append(bytes[offset])
        offset += 1
      }
    }
    return String(utf8: text)
  }
}
