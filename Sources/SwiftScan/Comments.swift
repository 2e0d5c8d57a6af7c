import Basics

extension TokenizedText {
  /// The byte ranges of the comments between token `index` and the one before it. `tokens.count` means the file's end.
  package func comments(before index: Int) -> [Range<Int>] {
    var offset = tokens[safe: index - 1]?.end ?? bytes.endOfPreamble
    let limit = tokens[safe: index]?.start ?? bytes.count
    var comments: [Range<Int>] = []
    while offset < limit {
      if bytes[offset].isASCII("/"), let end = bytes.endOfComment(at: offset) {
        comments.append(offset..<min(end, limit))
        offset = end
      } else {
        offset = bytes.endOfSpaces(from: offset + 1)
      }
    }
    return comments
  }

  /// The comments that stand before the start of a line's code and hold `part`.
  package func commentsAboveLines(including part: StaticString) -> [String] {
    var found: [String] = []
    for index in 0...tokens.count where tokens[safe: index]?.startsLine ?? true {
      for comment in comments(before: index) {
        let starts = comment.dropLast(part.utf8CodeUnitCount - 1)
        if starts.contains(where: { bytes.has(part, at: $0) }) { found.append(String(utf8: bytes[comment])) }
      }
    }
    return found
  }

  /// The text of the `///` lines or the `/** */` block before token `index`.
  package func documentation(before index: Int) -> String? {
    var lines: [String] = []
    var previousEnd = 0
    for comment in comments(before: index) {
      let text = String(utf8: bytes[comment])
      if let line = text.withoutPrefix("///"), !line.hasPrefix("/") {
        // A blank line cuts off the comments above it.
        if !lines.isEmpty, hasBlankLine(previousEnd..<comment.lowerBound) { lines = [] }
        lines.append(line)
      } else if let block = text.withoutPrefix("/**")?.withoutSuffix("*/") {
        lines = linesWithoutStars(block)
      }
      previousEnd = comment.upperBound
    }
    return dedent(lines).nonEmpty
  }

  /// The gap between two comments holds the end of one line and the start of another. Any third line is blank.
  private func hasBlankLine(_ gap: Range<Int>) -> Bool { String(utf8: bytes[gap]).lines.count > 2 }

  /// Drops the column of stars that often runs down a block comment, from its second line on.
  private func linesWithoutStars(_ block: String) -> [String] {
    var lines = block.lines
    // Where only some lines have one, the stars are a list's.
    guard lines.dropFirst().allSatisfy({ $0.trimmed.isEmpty || $0.trimmed.hasPrefix("*") }) else { return lines }
    for index in lines.indices.dropFirst() {
      if let rest = lines[index].trimmed.withoutPrefix("*") { lines[index] = rest }
    }
    return lines
  }
}
