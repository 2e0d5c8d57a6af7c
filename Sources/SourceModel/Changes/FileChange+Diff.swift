import Basics

/// With its line feed, if it has one.
private typealias Line = ArraySlice<UInt8>

/// The unchanged lines on each side of an edit, as many as `git diff` shows.
private let contextLines = 3

/// Finding the fewest changed lines takes quadratic time, so it is done for no more old and new lines than this.
private let mostLinesCompared = 500

extension FileChange {
  /// A unified diff, as `git apply` reads it.
  package var diff: String {
    let file = EditedLines(self)
    let oldName = old == nil ? "/dev/null" : headerName("a/\(path)")
    var diff = "--- \(oldName)\n+++ \(headerName("b/\(path)"))\n"
    var linesGained = 0
    for hunk in file.runs(withContext: contextLines) {
      let newLines = file.newLines(replacing: hunk)
      let oldRange = headerRange(start: hunk.lowerBound, count: hunk.count)
      let newRange = headerRange(start: hunk.lowerBound + linesGained, count: newLines.count)
      diff += "@@ -\(oldRange) +\(newRange) @@\n"
      diff += String(utf8: file.body(of: hunk, becoming: newLines))
      linesGained += newLines.count - hunk.count
    }
    return diff
  }
}

/// A change, seen line by line.
private struct EditedLines {
  private let change: FileChange
  private let edits: [FileChange.Edit]
  private let oldLines: [Line]
  private let lineStarts: [Int]
  private var editedRuns: [Range<Int>] = []

  init(_ change: FileChange) {
    self.change = change
    edits = change.sortedEdits
    oldLines = lines(of: change.oldText)
    lineStarts = oldLines.map(\.startIndex) + [change.oldText.count]
    editedRuns = runs(withContext: 0)
  }

  /// The old lines of each edit with some around them, joined where they touch.
  func runs(withContext context: Int) -> [Range<Int>] {
    var runs: [Range<Int>] = []
    for edit in edits {
      var start = max(0, line(at: edit.offsets.lowerBound) - context)
      var end = min(oldLines.count, line(at: edit.offsets.upperBound) + 1 + context)
      if let previous = runs.last, previous.upperBound >= start {
        runs.removeLast()
        start = previous.lowerBound
        end = max(previous.upperBound, end)
      }
      runs.append(start..<end)
    }
    return runs
  }

  func newLines(replacing run: Range<Int>) -> [Line] {
    lines(of: change.text(in: lineStarts[run.lowerBound]..<lineStarts[run.upperBound], applying: edits))
  }

  /// In a long hunk, each run of edited lines is compared on its own.
  func body(of hunk: Range<Int>, becoming new: [Line]) -> [UInt8] {
    if hunk.count + new.count <= mostLinesCompared { return shortestBody(from: Array(oldLines[hunk]), to: new) }
    let first = editedRuns.partitionPoint { $0.lowerBound >= hunk.lowerBound }
    let runsInHunk = editedRuns[first...].prefix { $0.upperBound <= hunk.upperBound }
    var body: [UInt8] = []
    var cursor = hunk.lowerBound
    for run in runsInHunk {
      body += marked(oldLines[cursor..<run.lowerBound], with: " ")
      body += runBody(from: oldLines[run], to: newLines(replacing: run)[...])
      cursor = run.upperBound
    }
    return body + marked(oldLines[cursor..<hunk.upperBound], with: " ")
  }

  private func line(at offset: Int) -> Int { max(0, oldLines.partitionPoint { $0.startIndex > offset } - 1) }
}

/// Only a line feed ends a line for `git`.
private func lines(of bytes: [UInt8]) -> [Line] {
  var lines: [Line] = []
  var start = 0
  for offset in bytes.indices where bytes[offset].isASCII("\n") {
    lines.append(bytes[start...offset])
    start = offset + 1
  }
  if start < bytes.count { lines.append(bytes[start...]) }
  return lines
}

/// A name with a control code is quoted as git does it, with its bytes in octal.
private func headerName(_ name: String) -> String {
  guard name.hasControlCode else { return name }
  let octalDigits = 3
  let escaped = name.utf8.map { byte in
    if byte.isLetter || byte.isDigit || "/.".utf8.contains(byte) { return String(byte.scalar) }
    return "\\" + ("00" + String(byte, radix: 8)).suffix(octalDigits)
  }
  return "\"\(escaped.joined())\""
}

/// Lines count from 1, but an empty range is named by the line before it.
private func headerRange(start: Int, count: Int) -> String {
  let firstLine = count == 0 ? start : start + 1
  return "\(firstLine),\(count)"
}

/// A long run keeps the lines at its two ends that stay the same, and is otherwise replaced as a whole.
private func runBody(from old: ArraySlice<Line>, to new: ArraySlice<Line>) -> [UInt8] {
  if old.count + new.count <= mostLinesCompared { return shortestBody(from: Array(old), to: Array(new)) }
  let leading = sharedPrefixCount(old, new)
  let trailing = sharedPrefixCount(old.dropFirst(leading).reversed(), new.dropFirst(leading).reversed())
  var body = marked(old.prefix(leading), with: " ")
  body += marked(old.dropFirst(leading).dropLast(trailing), with: "-")
  body += marked(new.dropFirst(leading).dropLast(trailing), with: "+")
  body += marked(old.suffix(trailing), with: " ")
  return body
}

private func shortestBody(from oldLines: [Line], to newLines: [Line]) -> [UInt8] {
  var removed = Set<Int>()
  var inserted = Set<Int>()
  for change in newLines.difference(from: oldLines) {
    switch change {
    case .remove(let offset, _, _): removed.insert(offset)
    case .insert(let offset, _, _): inserted.insert(offset)
    }
  }
  var body: [UInt8] = []
  var oldIndex = 0
  var newIndex = 0
  while oldIndex < oldLines.count || newIndex < newLines.count {
    if removed.contains(oldIndex) {
      body += marked(oldLines[oldIndex], with: "-")
      oldIndex += 1
    } else if inserted.contains(newIndex) {
      body += marked(newLines[newIndex], with: "+")
      newIndex += 1
    } else {
      body += marked(oldLines[oldIndex], with: " ")
      oldIndex += 1
      newIndex += 1
    }
  }
  return body
}

private func marked(_ lines: ArraySlice<Line>, with sign: Unicode.Scalar) -> [UInt8] {
  lines.flatMap { marked($0, with: sign) }
}

private func marked(_ line: Line, with sign: Unicode.Scalar) -> [UInt8] {
  var text = [UInt8(ascii: sign)]
  text += line
  if line.last != UInt8(ascii: "\n") { text += "\n\\ No newline at end of file\n".utf8 }
  return text
}
