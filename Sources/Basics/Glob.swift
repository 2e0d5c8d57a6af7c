/// A path pattern as in `.gitignore`: `*`, `?` and `[a-z]` within a name, `**` for any number of folders.
package struct Glob: Equatable, Sendable {
  package let text: String
  /// The patterns between the slashes.
  private let segments: [[UInt8]]
  /// The plain bytes at each end, by which most paths fail at once.
  private let prefix: [UInt8]
  private let suffix: [UInt8]

  package init(_ text: String) {
    self.text = text
    segments = text.pieces("/").map { Array($0.utf8) }
    let firstSegment = segments.first ?? []
    let lastSegment = segments.last ?? []
    prefix = Array(firstSegment.prefix(while: isPlain))
    suffix = lastSegment.reversed().prefix(while: isPlain).reversed()
  }

  /// The byte that every match ends in, if there is one.
  package var lastByte: UInt8? { suffix.last }

  /// Matches the text of a relative path, or a file name.
  package func matches(_ path: String) -> Bool {
    path.withBytes { bytes in
      guard hasEnds(of: bytes) else { return false }
      let names = bytes.split(separator: UInt8(ascii: "/"))
      return wildcardMatch(
        patternCount: segments.count,
        subjectCount: names.count,
        isStar: { segments[$0].count == 2 && segments[$0].has("**", at: 0) },
        step: { segment, index in
          let name = UnsafeBufferPointer(rebasing: names[index])
          return nameMatches(name, pattern: segments[segment]) ? segment + 1 : nil
        })
    }
  }

  /// Matches a pattern of one segment against one file name.
  package func matches(name: UnsafeBufferPointer<UInt8>) -> Bool {
    hasEnds(of: name) && segments.count == 1 && nameMatches(name, pattern: segments[0])
  }

  private func hasEnds(of bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    guard bytes.count >= max(prefix.count, suffix.count) else { return false }
    for index in prefix.indices where prefix[index] != bytes[index] { return false }
    let suffixStart = bytes.count - suffix.count
    for index in suffix.indices where suffix[index] != bytes[suffixStart + index] { return false }
    return true
  }
}

private func isPlain(_ byte: UInt8) -> Bool {
  switch byte.scalar {
  case "*", "?", "[", "]", "\\": false
  default: true
  }
}

private func nameMatches(_ name: UnsafeBufferPointer<UInt8>, pattern: [UInt8]) -> Bool {
  wildcardMatch(
    patternCount: pattern.count,
    subjectCount: name.count,
    isStar: { pattern[$0].isASCII("*") },
    step: { position, index in consume(name[index], at: position, of: pattern) })
}

/// The pattern position after the element at `index`, if that element accepts `byte`.
private func consume(_ byte: UInt8, at index: Int, of pattern: [UInt8]) -> Int? {
  switch pattern[index].scalar {
  case "?": index + 1
  case "\\": pattern[safe: index + 1] == byte ? index + 2 : nil
  case "[": consume(byte, withClassAt: index, of: pattern)
  default: pattern[index] == byte ? index + 1 : nil
  }
}

private func consume(_ byte: UInt8, withClassAt open: Int, of pattern: [UInt8]) -> Int? {
  let isNegated = pattern.has("!", at: open + 1) || pattern.has("^", at: open + 1)
  let first = isNegated ? open + 2 : open + 1
  // The first member may itself be `]`.
  guard let close = pattern.dropFirst(first + 1).firstIndex(of: UInt8(ascii: "]")) else {
    // A bracket that is never closed stands for itself.
    return byte.isASCII("[") ? open + 1 : nil
  }
  let isListed = isListed(byte, in: first..<close, of: pattern)
  let isAccepted = isNegated ? !isListed : isListed
  return isAccepted ? close + 1 : nil
}

/// Whether `byte` is among the members of a class, which are single bytes and ranges such as `a-z`.
private func isListed(_ byte: UInt8, in members: Range<Int>, of pattern: [UInt8]) -> Bool {
  var low = members.lowerBound
  while low < members.upperBound {
    let isRange = low + 2 < members.upperBound && pattern[low + 1].isASCII("-")
    let high = isRange ? low + 2 : low
    if byte >= pattern[low], byte <= pattern[high] { return true }
    low = high + 1
  }
  return false
}

/// Matches bytes against a name's pattern, or names against segments. It backtracks to the last star only, so no
/// pattern takes exponential time.
///
/// `step` takes a position in the pattern and one in the subject. If they match, it gives the pattern's next position.
@inline(__always)
private func wildcardMatch(
  patternCount: Int, subjectCount: Int, isStar: (Int) -> Bool, step: (Int, Int) -> Int?
) -> Bool {
  var pattern = 0
  var subject = 0
  var afterLastStar: Int?
  var endOfStarMatch = 0
  while subject < subjectCount {
    if pattern < patternCount, isStar(pattern) {
      pattern += 1
      afterLastStar = pattern
      endOfStarMatch = subject
    } else if pattern < patternCount, let next = step(pattern, subject) {
      pattern = next
      subject += 1
    } else if let afterLastStar {
      // The star takes one more element, and the rest of the pattern tries again.
      endOfStarMatch += 1
      pattern = afterLastStar
      subject = endOfStarMatch
    } else {
      return false
    }
  }
  return span(pattern, patternCount).allSatisfy(isStar)
}
