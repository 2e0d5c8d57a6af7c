/// A place in a text. Both numbers count from 0.
package struct TextPosition: Hashable, Comparable, Sendable {
  package var line: Int
  package var column: Int

  package init(line: Int, column: Int) { (self.line, self.column) = (line, column) }

  package static func < (left: Self, right: Self) -> Bool { (left.line, left.column) < (right.line, right.column) }
}

package struct TextRange: Hashable, Sendable {
  package var start: TextPosition
  package var end: TextPosition

  package static let fileStart = TextRange(TextPosition(line: 0, column: 0), TextPosition(line: 0, column: 0))

  package init(_ start: TextPosition, _ end: TextPosition) { (self.start, self.end) = (start, end) }

  /// The end counts as inside, because a cursor just after a word is on that word.
  package func touches(_ position: TextPosition) -> Bool { start <= position && position <= end }
}

/// What a column counts.
package enum ColumnUnit: Sendable {
  case utf8, utf16, utf32

  fileprivate func width(of byte: UInt8) -> Int {
    if self == .utf8 { return 1 }
    return byte.isContinuation ? 0 : self == .utf16 && byte >= 0xF0 ? 2 : 1
  }
}

/// Converts between byte offsets and positions. LF, CRLF and CR each end a line.
package struct LineMap {
  private let bytes: [UInt8]
  private let unit: ColumnUnit
  private var starts: [Int] = [0]
  /// Column counts along very long lines, which would otherwise be recounted for every position in them.
  private var checkpoints: [(offset: Int, column: Int)] = []
  private static let checkpointDistance = 1024

  package init(_ bytes: [UInt8], unit: ColumnUnit) {
    (self.bytes, self.unit) = (bytes, unit)
    starts.reserveCapacity(bytes.count / 24)
    var lineStart = 0
    while true {
      let end = bytes.lineEnd(from: lineStart)
      if end - lineStart > Self.checkpointDistance { addCheckpoints(along: lineStart..<end) }
      guard end < bytes.count else { break }
      lineStart = end + (bytes[end] == 13 && bytes[safe: end + 1] == 10 ? 2 : 1)
      starts.append(lineStart)
    }
  }

  package func position(at offset: Int) -> TextPosition {
    let offset = min(max(offset, 0), bytes.count)
    let line = starts.partitionPoint { $0 > offset } - 1
    var known = (offset: starts[line], column: 0)
    if let checkpoint = checkpoints[safe: checkpoints.partitionPoint { $0.offset > offset } - 1],
      checkpoint.offset > known.offset
    {
      known = checkpoint
    }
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

  private mutating func addCheckpoints(along line: Range<Int>) {
    var column = 0
    for start in stride(from: line.lowerBound, to: line.upperBound, by: Self.checkpointDistance) {
      checkpoints.append((start, column))
      column += width(of: start..<min(start + Self.checkpointDistance, line.upperBound))
    }
  }
}

extension [UInt8] {
  @inlinable
  package func lineStart(before offset: Int) -> Int {
    var start = offset
    while start > 0, !self[start - 1].isLineBreak { start -= 1 }
    return start
  }

  @inlinable @inline(__always)
  package func has(_ text: StaticString, at offset: Int) -> Bool {
    let length = text.utf8CodeUnitCount
    guard offset >= 0, offset + length <= count else { return false }
    for index in 0..<length where self[offset + index] != text.utf8Start[index] { return false }
    return true
  }
}
