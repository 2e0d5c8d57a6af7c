import Basics

/// Edits to one file's UTF-8 text. Bytes outside them stay as they are.
package struct FileChange {
  package let path: String
  /// Nil for a new file.
  package let old: [UInt8]?
  /// For a new file, the one whose encoding it takes.
  package private(set) var model: String?
  private var edits: [(offsets: Range<Int>, text: [UInt8])] = []

  init(path: String, old: [UInt8]) { (self.path, self.old) = (path, old) }

  init(path: String, new: [UInt8], model: String) {
    (self.path, old, self.model, edits) = (path, nil, model, [(0..<0, new)])
  }

  var isEmpty: Bool { edits.isEmpty }

  /// Line breaks in `text` become those of the file.
  mutating func replace(_ offsets: Range<Int>, with text: String) {
    let old = old ?? []
    let usesReturns = old.has("\r\n", at: old.lineEnd(from: 0))
    edits.append(
      (
        offsets,
        Array((usesReturns ? text.replacingAll("\r\n", with: "\n").replacingAll("\n", with: "\r\n") : text).utf8)
      ))
  }

  mutating func insert(_ text: String, at offset: Int) { replace(offset..<offset, with: text) }

  package var new: [UInt8] { text(in: 0..<(old?.count ?? 0)) }

  /// A part of the old text with the edits that lie inside it.
  func text(in offsets: Range<Int>) -> [UInt8] {
    var (result, cursor) = ([UInt8](), offsets.lowerBound)
    for edit in sortedEdits where edit.offsets.lowerBound >= cursor && edit.offsets.upperBound <= offsets.upperBound {
      result += (old ?? [])[cursor..<edit.offsets.lowerBound] + edit.text
      cursor = edit.offsets.upperBound
    }
    return result + (old ?? [])[cursor..<offsets.upperBound]
  }

  private var sortedEdits: [(offsets: Range<Int>, text: [UInt8])] {
    edits.sorted { ($0.offsets.lowerBound, $0.offsets.upperBound) < ($1.offsets.lowerBound, $1.offsets.upperBound) }
  }

  /// A unified diff, as `git apply` reads it.
  package var diff: String {
    let before = Self.lines(old ?? [])
    let starts = before.map(\.startIndex) + [old?.count ?? 0]
    let line = { (offset: Int) in min(max(0, starts.partitionPoint { $0 > offset } - 1), max(0, before.count - 1)) }
    // Each hunk covers its edits' lines and three more on each side.
    var hunks: [Range<Int>] = []
    for edit in sortedEdits {
      let lines = max(0, line(edit.offsets.lowerBound) - 3)..<min(before.count, line(edit.offsets.upperBound) + 4)
      if let last = hunks.last, last.upperBound >= lines.lowerBound {
        hunks[hunks.count - 1] = last.lowerBound..<max(last.upperBound, lines.upperBound)
      } else {
        hunks.append(lines)
      }
    }
    var (result, shift) = ("--- \(old == nil ? "/dev/null" : "a/" + path)\n+++ b/\(path)\n", 0)
    for hunk in hunks {
      let after = Self.lines(text(in: starts[hunk.lowerBound]..<starts[hunk.upperBound]))
      let header = { (start: Int, count: Int) in "\(count == 0 ? start : start + 1),\(count)" }
      result += "@@ -\(header(hunk.lowerBound, hunk.count)) +\(header(hunk.lowerBound + shift, after.count)) @@\n"
      result += Self.body(from: Array(before[hunk]), to: after)
      shift += after.count - hunk.count
    }
    return result
  }

  private static func lines(_ bytes: [UInt8]) -> [ArraySlice<UInt8>] {
    let starts = [0] + bytes.indices.filter { bytes[$0] == 10 }.map { $0 + 1 }
    return zip(starts, starts.dropFirst() + [bytes.count]).map { bytes[$0..<$1] }.filter { !$0.isEmpty }
  }

  private static func body(from before: [ArraySlice<UInt8>], to after: [ArraySlice<UInt8>]) -> String {
    var (removed, inserted) = (Set<Int>(), Set<Int>())
    for change in after.difference(from: before) {
      switch change {
      case .remove(let offset, _, _): removed.insert(offset)
      case .insert(let offset, _, _): inserted.insert(offset)
      }
    }
    var (text, old, new) = ([UInt8](), 0, 0)
    while old < before.count || new < after.count {
      let sign = removed.contains(old) ? "-" : inserted.contains(new) ? "+" : " "
      let line = sign == "+" ? after[new] : before[old]
      text += Array(sign.utf8) + line + (line.last == 10 ? "" : "\n\\ No newline at end of file\n").utf8
      (old, new) = (old + (sign == "+" ? 0 : 1), new + (sign == "-" ? 0 : 1))
    }
    return String(utf8: text)
  }
}

extension [UInt8] {
  /// `offsets` with their indentation and line break, if nothing else is on their lines.
  func wholeLines(_ offsets: Range<Int>) -> Range<Int> {
    let (start, end) = (lineStart(before: offsets.lowerBound), lineEnd(from: offsets.upperBound))
    guard self[start..<offsets.lowerBound].allSatisfy(\.isBlank), self[offsets.upperBound..<end].allSatisfy(\.isBlank)
    else {
      return offsets
    }
    return start..<Swift.min(count, end + (has("\r\n", at: end) ? 2 : 1))
  }
}
