import Basics

/// Pads cells into columns, two spaces apart. One very long cell does not push every row out.
func aligned(_ rows: [[String]], styles: [(String) -> String] = []) -> [String] {
  let measured = rows.map { $0.map(displayWidth) }
  let widths = (0..<(rows.first?.count ?? 0)).map { column in
    measured.compactMap { $0[safe: column] }.filter { $0 <= 56 }.max() ?? 0
  }
  return zip(rows, measured).map { row, own in
    row.enumerated().map { column, cell in
      let padding = column == row.count - 1 ? 0 : max(0, (widths[safe: column] ?? 0) - own[column]) + 2
      return (styles[safe: column]?(cell) ?? cell) + String(utf8: [UInt8](repeating: 32, count: padding))
    }.joined()
  }
}

/// Terminals give two cells to East Asian characters and to emoji.
private func displayWidth(_ text: String) -> Int {
  if text.withBytes({ $0.allSatisfy { $0 < 128 } }) { return text.utf8.count }
  let wide: [ClosedRange<UInt32>] = [
    0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF, 0xFF00...0xFF60,
  ]
  return text.reduce(0) { width, character in
    let isWide = character.unicodeScalars.contains { scalar in
      scalar.properties.isEmojiPresentation || wide.contains { $0.contains(scalar.value) }
    }
    return width + (isWide ? 2 : 1)
  }
}
