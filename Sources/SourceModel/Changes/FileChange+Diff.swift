import Basics

/// With its line feed, if it has one.
private typealias Line = ArraySlice<UInt8>

extension FileChange {
  /// The unchanged lines on each side of an edit, as many as `git diff` shows.
  private static let contextLines = 3

  /// A unified diff, as `git apply` reads it.
  package var diff: String {
    let oldLines = lines(of: oldText)
    let lineStarts = oldLines.map(\.startIndex) + [oldText.count]
    let oldName = old == nil ? "/dev/null" : "a/\(path)"
    var diff = "--- \(oldName)\n+++ b/\(path)\n"
    var linesGained = 0
    for hunk in hunks(in: oldLines) {
      let newLines = lines(of: text(in: lineStarts[hunk.lowerBound]..<lineStarts[hunk.upperBound]))
      let oldRange = headerRange(start: hunk.lowerBound, count: hunk.count)
      let newRange = headerRange(start: hunk.lowerBound + linesGained, count: newLines.count)
      diff += "@@ -\(oldRange) +\(newRange) @@\n"
      diff += hunkBody(from: Array(oldLines[hunk]), to: newLines)
      linesGained += newLines.count - hunk.count
    }
    return diff
  }

  /// The runs of old lines to show: those of each edit with their context, joined where they touch.
  private func hunks(in oldLines: [Line]) -> [Range<Int>] {
    func line(at offset: Int) -> Int { max(0, oldLines.partitionPoint { $0.startIndex > offset } - 1) }

    var hunks: [Range<Int>] = []
    for edit in sortedEdits {
      var start = max(0, line(at: edit.offsets.lowerBound) - Self.contextLines)
      var end = min(oldLines.count, line(at: edit.offsets.upperBound) + 1 + Self.contextLines)
      if let previous = hunks.last, previous.upperBound >= start {
        hunks.removeLast()
        start = previous.lowerBound
        end = max(previous.upperBound, end)
      }
      hunks.append(start..<end)
    }
    return hunks
  }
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

/// Lines count from 1, but an empty range is named by the line before it.
private func headerRange(start: Int, count: Int) -> String {
  let firstLine = count == 0 ? start : start + 1
  return "\(firstLine),\(count)"
}

private func hunkBody(from oldLines: [Line], to newLines: [Line]) -> String {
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
  return String(utf8: body)
}

private func marked(_ line: Line, with sign: Unicode.Scalar) -> [UInt8] {
  var text = [UInt8(ascii: sign)]
  text += line
  if line.last != UInt8(ascii: "\n") { text += "\n\\ No newline at end of file\n".utf8 }
  return text
}
