import Basics

/// Edits to one file's UTF-8 text. Bytes outside them stay as they are.
package struct FileChange {
  package struct Edit {
    /// In the old text.
    package let offsets: Range<Int>
    package let text: [UInt8]
  }

  package let path: WorkspacePath
  /// Nil for a new file.
  package let old: [UInt8]?
  /// For a new file, the one whose encoding it takes.
  package let model: WorkspacePath?
  private var edits: [Edit]
  private let usesCRLF: Bool

  package init(path: WorkspacePath, old: [UInt8]) {
    self.path = path
    self.old = old
    model = nil
    edits = []
    usesCRLF = old.has("\r\n", at: old.lineEnd(from: 0))
  }

  package init(path: WorkspacePath, new: [UInt8], model: WorkspacePath? = nil) {
    self.path = path
    self.model = model
    old = nil
    edits = [Edit(offsets: 0..<0, text: new)]
    usesCRLF = false
  }

  package var new: [UInt8] { text(in: oldText.indices) }

  package var isEmpty: Bool { edits.isEmpty }

  /// Empty for a new file.
  package var oldText: [UInt8] { old ?? [] }

  /// Insertions at one offset keep the order in which they were made.
  package var sortedEdits: [Edit] {
    edits.sorted { ($0.offsets.lowerBound, $0.offsets.upperBound) < ($1.offsets.lowerBound, $1.offsets.upperBound) }
  }

  /// Line breaks in `text` become those of the file.
  package mutating func replace(_ offsets: Range<Int>, with text: String) {
    var text = text
    if usesCRLF { text = text.replacingAll("\r\n", with: "\n").replacingAll("\n", with: "\r\n") }
    edits.append(Edit(offsets: offsets, text: Array(text.utf8)))
  }

  package mutating func insert(_ text: String, at offset: Int) { replace(offset..<offset, with: text) }

  package mutating func remove(_ offsets: Range<Int>) { replace(offsets, with: "") }

  /// A part of the old text with the edits that lie inside it. An edit within text that another replaced is dropped.
  package func text(in offsets: Range<Int>) -> [UInt8] { text(in: offsets, applying: sortedEdits) }

  /// For a caller that wants many parts, and sorts the edits once.
  func text(in offsets: Range<Int>, applying sortedEdits: [Edit]) -> [UInt8] {
    let first = sortedEdits.partitionPoint { $0.offsets.lowerBound >= offsets.lowerBound }
    let nearby = sortedEdits[first...].prefix { $0.offsets.lowerBound <= offsets.upperBound }
    var result: [UInt8] = []
    var cursor = offsets.lowerBound
    for edit in nearby where edit.offsets.lowerBound >= cursor && edit.offsets.upperBound <= offsets.upperBound {
      result += oldText[cursor..<edit.offsets.lowerBound]
      result += edit.text
      cursor = edit.offsets.upperBound
    }
    result += oldText[cursor..<offsets.upperBound]
    return result
  }
}

extension [UInt8] {
  /// `offsets` with their indentation and line break, if nothing else is on their lines.
  package func wholeLines(_ offsets: Range<Int>) -> Range<Int> {
    let start = lineStart(before: offsets.lowerBound)
    let end = lineEnd(from: offsets.upperBound)
    let before = self[start..<offsets.lowerBound]
    let after = self[offsets.upperBound..<end]
    guard before.allSatisfy(\.isBlank), after.allSatisfy(\.isBlank) else { return offsets }
    let lineBreakLength = has("\r\n", at: end) ? 2 : 1
    return start..<Swift.min(count, end + lineBreakLength)
  }
}
