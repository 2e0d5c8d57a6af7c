import Basics

/// A longer cell overflows its column, so that it does not push every other row out.
private let widestColumn = 56
private let columnGap = 2

/// Pads cells into columns. `styles` has one for each of the first columns.
func aligned(_ rows: [[String]], styles: [(String) -> Line] = []) -> [Line] {
  let cellWidths = rows.map { row in row.map { displayWidth(Line($0).text) } }
  let columnCount = rows.first?.count ?? 0
  let columnWidths = (0..<columnCount).map { column in
    let widths = cellWidths.compactMap { $0[safe: column] }
    return widths.filter { $0 <= widestColumn }.max() ?? 0
  }
  return zip(rows, cellWidths).map { row, widths in
    var line: Line = ""
    for (column, cell) in row.enumerated() {
      line = "\(line)\(styles[safe: column]?(cell) ?? Line(cell))"
      guard column < row.count - 1 else { break }
      let columnWidth = columnWidths[safe: column] ?? 0
      line = "\(line)\(String(repeating: " ", count: max(0, columnWidth - widths[column]) + columnGap))"
    }
    return line
  }
}

private func displayWidth(_ text: String) -> Int {
  if text.isASCII { return text.utf8.count }
  return text.reduce(0) { width, character in
    width + (character.unicodeScalars.contains(where: isWide) ? 2 : 1)
  }
}

/// Terminals give two cells to East Asian characters and to emoji.
private func isWide(_ scalar: Unicode.Scalar) -> Bool {
  switch scalar.value {
  case 0x1100...0x115F: true  // Hangul Jamo
  case 0x2E80...0xA4CF: true  // CJK radicals to Yi
  case 0xAC00...0xD7A3: true  // Hangul syllables
  case 0xF900...0xFAFF: true  // CJK compatibility ideographs
  case 0xFF00...0xFF60: true  // Fullwidth forms
  default: scalar.properties.isEmojiPresentation
  }
}
