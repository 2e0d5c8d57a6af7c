import Basics

extension [UInt8] {
  /// The offset after a byte order mark and a `#!` line.
  var endOfPreamble: Int {
    let start = starts(with: byteOrderMark) ? byteOrderMark.count : 0
    return has("#!", at: start) ? lineEnd(from: start) : start
  }

  /// The end of the comment that starts at `start`, if one does. Block comments nest.
  func endOfComment(at start: Int) -> Int? {
    if has("//", at: start) { return lineEnd(from: start) }
    guard has("/*", at: start) else { return nil }
    var offset = start + 2
    var depth = 1
    while offset < count, depth > 0 {
      if has("/*", at: offset) {
        depth += 1
        offset += 2
      } else if has("*/", at: offset) {
        depth -= 1
        offset += 2
      } else {
        offset += 1
      }
    }
    return offset
  }
}

extension TokenizedText {
  /// A multi-line string or a comment is never closed, so the rest of the file gives no tokens.
  package var endsInsideStringOrComment: Bool {
    if let last = tokens.last, last.kind == .string || last.kind == .stringTail {
      let literal = String(utf8: bytes[last.start..<last.end])
      if literal.includes("\n"), !literal.hasSuffix("\""), !literal.hasSuffix("#") { return true }
    }
    let rest = String(utf8: bytes[(tokens.last?.end ?? 0)...])
    guard let comment = rest.cut(atLast: "/*") else { return false }
    let isInLineComment = comment.before.lines.last?.includes("//") == true
    return !isInLineComment && !comment.after.includes("*/")
  }
}
