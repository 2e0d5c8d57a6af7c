import Basics

/// A longer cell overflows its column, so that it does not push every other row out.
private let widestColumn = 56
private let columnGap = 2

/// With less room than this, the last cell of a row goes on a line of its own.
private let narrowestLastCell = 28
private let hangingIndent = "    "

/// Pads cells into columns. `styles` has one for each of the first columns.
///
/// To fit `width`, the last cell loses its start. The others hold names, which must stay whole to be typed, so
/// one that does not fit starts a new line.
func aligned(_ rows: [[String]], styles: [(String) -> Line] = [], within width: Int? = nil) -> [Line] {
  let cellWidths = rows.map { row in row.map { displayWidth(Line($0).text) } }
  let widest = min(widestColumn, width.map { $0 / 2 } ?? .max)
  let columnWidths = (0..<(rows.first?.count ?? 0)).map { column in
    cellWidths.compactMap { $0[safe: column] }.filter { $0 <= widest }.max() ?? 0
  }
  let styled = { (cell: String, column: Int) in styles[safe: column]?(cell) ?? Line(cell) }
  return zip(rows, cellWidths).flatMap { row, widths -> [Line] in
    var finished: [Line] = []
    var line: Line = ""
    var used = 0
    var padding = ""
    for (column, cell) in row.enumerated() {
      let isLast = column == row.count - 1
      if column > 0, (width ?? .max) - used < (isLast ? min(widths[column], narrowestLastCell) : widths[column]) {
        finished.append(line)
        line = ""
        used = hangingIndent.count
        padding = hangingIndent
      }
      line = "\(line)\(padding)\(styled(isLast ? ending(of: cell, within: (width ?? .max) - used) : cell, column))"
      padding = String(repeating: " ", count: max(0, (columnWidths[safe: column] ?? 0) - widths[column]) + columnGap)
      used += widths[column] + padding.count
    }
    return finished + [line]
  }
}

/// A path loses whole folders, and never its file's name.
private func ending(of text: String, within room: Int) -> String {
  guard text.count > room else { return text }
  let cuts = text.indices.filter { text[$0] == "/" || text[$0] == "→" }
  let fitting = cuts.first { text.distance(from: $0, to: text.endIndex) < room }
  return (fitting ?? cuts.last).map { "…" + text[$0...] } ?? text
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

/// `a, b and 3 more`.
func listed(_ names: [String], most: Int) -> String {
  names.prefix(most).joined(separator: ", ") + (names.count > most ? " and \(names.count - most) more" : "")
}
