/// What a column counts.
package enum ColumnUnit: Sendable {
  case utf8, utf16, utf32

  /// The columns that a byte of UTF-8 adds. In the wider units, a character's first byte counts for all of it.
  fileprivate func width(of byte: UInt8) -> Int {
    if self == .utf8 { return 1 }
    if byte.isContinuation { return 0 }
    // A character of four bytes is a surrogate pair in UTF-16.
    let startsFourBytes = byte >= 0b1111_0000
    return self == .utf16 && startsFourBytes ? 2 : 1
  }
}

/// Converts between byte offsets and positions. LF, CRLF and CR each end a line.
package struct LineMap {
  /// An offset whose column is known.
  private struct Checkpoint {
    let offset: Int
    let column: Int
  }

  /// Longer than any line that a person writes, so ordinary files have no checkpoints.
  private static let checkpointDistance = 1024
  /// A low guess, so that `starts` seldom has to grow.
  private static let bytesPerLine = 24

  private let bytes: [UInt8]
  private let unit: ColumnUnit
  private var starts: [Int] = [0]
  /// Along very long lines, whose columns would otherwise be recounted for every position in them.
  private var checkpoints: [Checkpoint] = []

  package init(_ bytes: [UInt8], unit: ColumnUnit) {
    self.bytes = bytes
    self.unit = unit
    starts.reserveCapacity(bytes.count / Self.bytesPerLine)
    var lineStart = 0
    while true {
      let end = bytes.lineEnd(from: lineStart)
      if end - lineStart > Self.checkpointDistance { addCheckpoints(along: lineStart..<end) }
      guard end < bytes.count else { break }
      lineStart = bytes.afterLineBreak(at: end)
      starts.append(lineStart)
    }
  }

  package func position(at offset: Int) -> TextPosition {
    let offset = min(max(offset, 0), bytes.count)
    let line = starts.partitionPoint { $0 > offset } - 1
    let known = lastCheckpoint(upTo: offset, lineStart: starts[line])
    return TextPosition(line: line, column: known.column + width(of: known.offset..<offset))
  }

  package func range(_ offsets: Range<Int>) -> TextRange {
    TextRange(position(at: offsets.lowerBound), position(at: offsets.upperBound))
  }

  /// Positions past a line, past the text or inside a character are clamped.
  package func offset(at position: TextPosition) -> Int {
    guard position.line < starts.count else { return bytes.count }
    var offset = starts[max(position.line, 0)]
    var column = 0
    while offset < bytes.count, !bytes[offset].isLineBreak {
      var next = offset + 1
      while next < bytes.count, bytes[next].isContinuation { next += 1 }
      column += width(of: offset..<next)
      if column > position.column { break }
      offset = next
    }
    return offset
  }

  private func width(of offsets: Range<Int>) -> Int { bytes[offsets].reduce(0) { $0 + unit.width(of: $1) } }

  private func lastCheckpoint(upTo offset: Int, lineStart: Int) -> Checkpoint {
    let index = checkpoints.partitionPoint { $0.offset > offset } - 1
    if let checkpoint = checkpoints[safe: index], checkpoint.offset > lineStart { return checkpoint }
    return Checkpoint(offset: lineStart, column: 0)
  }

  private mutating func addCheckpoints(along line: Range<Int>) {
    var column = 0
    for start in stride(from: line.lowerBound, to: line.upperBound, by: Self.checkpointDistance) {
      checkpoints.append(Checkpoint(offset: start, column: column))
      column += width(of: start..<min(start + Self.checkpointDistance, line.upperBound))
    }
  }
}
