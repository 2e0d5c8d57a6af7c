import Basics

private typealias Line = ArraySlice<UInt8>

/// Joins lines with LF, without blank lines at either end or the indentation that all of them share.
func dedent(_ lines: [String]) -> String { dedent(lines.map { Line($0.utf8) }) }

private func dedent(_ lines: [Line]) -> String {
  guard let first = lines.firstIndex(where: hasText), let last = lines.lastIndex(where: hasText) else { return "" }
  var margin = Int.max
  for line in lines where hasText(line) {
    margin = min(margin, line.prefix(while: \.isBlank).count)
  }
  var text: [UInt8] = []
  for line in lines[first...last] {
    if hasText(line) { text += line.dropFirst(margin) }
    text.append(UInt8(ascii: "\n"))
  }
  while let byte = text.last, byte.isSpaceOrControl { text.removeLast() }
  return String(utf8: text)
}

private func hasText(_ line: Line) -> Bool { line.contains { !$0.isBlank } }

extension [UInt8] {
  /// The code in `range` as a reader would paste it.
  package func snippet(_ range: Range<Int>) -> String {
    var indentStart = range.lowerBound
    while indentStart > 0, self[indentStart - 1].isBlank { indentStart -= 1 }
    let beginsLine = indentStart == 0 || self[indentStart - 1].isLineBreak
    if beginsLine { return dedent(splitLines(indentStart..<range.upperBound)) }

    // Text that follows an opening brace has no indentation of its own to compare.
    let lines = splitLines(range)
    let firstLine = dedent([Line](lines.prefix(1)))
    let otherLines = dedent([Line](lines.dropFirst()))
    return [firstLine, otherLines].filter { !$0.isEmpty }.joined(separator: "\n")
  }

  private func splitLines(_ range: Range<Int>) -> [Line] {
    var lines: [Line] = []
    var start = range.lowerBound
    while start < range.upperBound {
      let end = self[start..<range.upperBound].firstIndex { $0.isLineBreak } ?? range.upperBound
      lines.append(self[start..<end])
      start = afterLineBreak(at: end)
    }
    return lines
  }
}
