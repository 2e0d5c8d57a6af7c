import Basics

/// How a version control system marks a merge conflict.
enum ConflictStyle {
  case git, perforce

  fileprivate init?(openingAt offset: Int, in bytes: [UInt8]) {
    if bytes.has("<<<<<<< ", at: offset) {
      self = .git
    } else if bytes.has(">>>> ", at: offset) {
      self = .perforce
    } else {
      return nil
    }
  }

  fileprivate func isClosed(by line: Range<Int>, in bytes: [UInt8]) -> Bool {
    switch self {
    case .git: bytes.has(">>>>>>> ", at: line.lowerBound)
    case .perforce: bytes[line].elementsEqual("<<<<".utf8)
    }
  }
}

extension Lexer {
  /// The end of a merge conflict that starts here. Both of its sides are skipped, as the compiler does.
  mutating func endOfConflict() -> Int? {
    guard offset == 0 || bytes[offset - 1].isLineBreak else { return nil }
    guard let style = ConflictStyle(openingAt: offset, in: bytes) else { return nil }
    lookedPastLine = true
    if failedSearches.unclosedConflicts.contains(style) { return nil }
    var lineStart = bytes.lineEnd(from: offset) + 1
    while lineStart < bytes.count {
      let lineEnd = bytes.lineEnd(from: lineStart)
      if style.isClosed(by: lineStart..<lineEnd, in: bytes) { return lineEnd }
      lineStart = lineEnd + 1
    }
    failedSearches.unclosedConflicts.insert(style)
    return nil
  }
}
