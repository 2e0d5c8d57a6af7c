import Basics

extension [UInt8] {
  /// The offset after a byte order mark and a `#!` line.
  var endOfPreamble: Int {
    let start = starts(with: byteOrderMark) ? 3 : 0
    return has("#!", at: start) ? lineEnd(from: start) : start
  }

  /// The end of the comment that starts at `start`, if one does. Block comments nest.
  func endOfComment(at start: Int) -> Int? {
    if has("//", at: start) { return lineEnd(from: start) }
    guard has("/*", at: start) else { return nil }
    var (offset, depth) = (start + 2, 1)
    while offset < count, depth > 0 {
      let change = has("/*", at: offset) ? 1 : has("*/", at: offset) ? -1 : 0
      depth += change
      offset += change == 0 ? 1 : 2
    }
    return offset
  }
}

extension Lexer {
  /// The end of a merge conflict that starts here. Both of its sides are skipped, as the compiler does.
  mutating func endOfConflict() -> Int? {
    guard offset == 0 || bytes[offset - 1].isLineBreak else { return nil }
    let isGit = bytes.has("<<<<<<< ", at: offset)
    guard isGit || bytes.has(">>>> ", at: offset) else { return nil }
    lookedPastLine = true
    if isGit ? failedSearches.conflictCloser : failedSearches.perforceCloser { return nil }
    var line = bytes.lineEnd(from: offset) + 1
    while line < bytes.count {
      let end = bytes.lineEnd(from: line)
      if isGit ? bytes.has(">>>>>>> ", at: line) : end == line + 4 && bytes.has("<<<<", at: line) { return end }
      line = end + 1
    }
    if isGit { failedSearches.conflictCloser = true } else { failedSearches.perforceCloser = true }
    return nil
  }
}

extension TokenizedText {
  /// The byte ranges of the comments between token `index` and the one before it. `tokens.count` means the file's end.
  package func comments(before index: Int) -> [Range<Int>] {
    var offset = tokens[safe: index - 1]?.end ?? bytes.endOfPreamble
    let limit = tokens[safe: index]?.start ?? bytes.count
    var comments: [Range<Int>] = []
    while offset < limit {
      if let end = bytes.endOfComment(at: offset) {
        comments.append(offset..<min(end, limit))
        offset = end
      } else {
        offset += 1
      }
    }
    return comments
  }

  /// The text of the `///` lines or the `/** */` block before token `index`.
  package func documentation(before index: Int) -> String? {
    var lines: [String] = []
    var previousEnd = 0
    for comment in comments(before: index) {
      let text = String(utf8: bytes[comment])
      if let line = text.withoutPrefix("///"), !line.hasPrefix("/") {
        if !lines.isEmpty, String(utf8: bytes[previousEnd..<comment.lowerBound]).lines.count > 2 { lines = [] }
        lines.append(line)
      } else if let block = text.withoutPrefix("/**")?.withoutSuffix("*/") {
        lines = block.lines.enumerated().map { $0 == 0 ? $1 : $1.trimmed.withoutPrefix("*") ?? $1 }
      }
      previousEnd = comment.upperBound
    }
    return dedent(lines).nonEmpty
  }
}
