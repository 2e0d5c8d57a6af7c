import Basics

/// Joins lines with LF, without blank lines at either end or the indentation that all of them share.
func dedent(_ lines: [String]) -> String { dedent(lines.map { Array($0.utf8)[...] }) }

private func dedent(_ lines: [ArraySlice<UInt8>]) -> String {
  let hasText = { (line: ArraySlice<UInt8>) in line.contains { !$0.isBlank } }
  guard let first = lines.firstIndex(where: hasText), let last = lines.lastIndex(where: hasText) else { return "" }
  let margin = lines.lazy.filter(hasText).map { $0.prefix(while: \.isBlank).count }.min() ?? 0
  var text: [UInt8] = []
  for line in lines[first...last] {
    if hasText(line) { text += line.dropFirst(margin) }
    text.append(10)
  }
  while let byte = text.last, byte <= 32 { text.removeLast() }
  return String(utf8: text)
}

extension [UInt8] {
  /// The code in `range` as a reader would paste it.
  package func snippet(_ range: Range<Int>) -> String {
    var start = range.lowerBound
    while start > 0, self[start - 1].isBlank { start -= 1 }
    let beginsLine = start == 0 || self[start - 1].isLineBreak
    var lines: [ArraySlice<UInt8>] = []
    var offset = beginsLine ? start : range.lowerBound
    while offset < range.upperBound {
      let end = self[offset..<range.upperBound].firstIndex { $0.isLineBreak } ?? range.upperBound
      lines.append(self[offset..<end])
      offset = end + (has("\r\n", at: end) ? 2 : 1)
    }
    guard !beginsLine, let first = lines.first else { return dedent(lines) }
    // Text that follows an opening brace has no indentation of its own to compare.
    return [dedent([first]), dedent([ArraySlice<UInt8>](lines.dropFirst()))].filter { !$0.isEmpty }.joined(
      separator: "\n")
  }
}
