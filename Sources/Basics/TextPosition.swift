/// A place in a text. Both numbers count from 0.
package struct TextPosition: Hashable, Comparable, Sendable {
  package var line: Int
  package var column: Int

  package init(line: Int, column: Int) {
    self.line = line
    self.column = column
  }

  package static func < (left: Self, right: Self) -> Bool { (left.line, left.column) < (right.line, right.column) }
}

package struct TextRange: Hashable, Sendable {
  package var start: TextPosition
  package var end: TextPosition

  package static let fileStart = TextRange(TextPosition(line: 0, column: 0), TextPosition(line: 0, column: 0))

  package init(_ start: TextPosition, _ end: TextPosition) {
    self.start = start
    self.end = end
  }

  /// The end counts as inside, because a cursor just after a word is on that word.
  package func touches(_ position: TextPosition) -> Bool { start <= position && position <= end }
}
