/// A path pattern as in `.gitignore`: `*`, `?` and `[a-z]` within a name, `**` for any number of folders.
package struct Glob: Equatable, Sendable {
  package let text: String
  private let segments: [[UInt8]]
  /// The plain bytes at each end, by which most paths fail at once.
  private let prefix: [UInt8]
  private let suffix: [UInt8]

  package init(_ text: String) {
    self.text = text
    segments = text.pieces("/").map { Array($0.utf8) }
    let isPlain = { (byte: UInt8) in !"*?[]\\".utf8.contains(byte) }
    (prefix, suffix) = (
      Array((segments.first ?? []).prefix(while: isPlain)),
      (segments.last ?? []).reversed().prefix(while: isPlain).reversed()
    )
  }

  /// The byte that every match ends in, if there is one.
  package var lastByte: UInt8? { suffix.last }

  private func hasEnds(of bytes: UnsafeBufferPointer<UInt8>) -> Bool {
    guard bytes.count >= max(prefix.count, suffix.count) else { return false }
    for index in prefix.indices where prefix[index] != bytes[index] { return false }
    for index in suffix.indices where suffix[index] != bytes[bytes.count - suffix.count + index] { return false }
    return true
  }

  package func matches(_ path: String) -> Bool {
    path.withBytes { bytes in
      guard hasEnds(of: bytes) else { return false }
      let names = bytes.split(separator: 47)
      return wildcardMatch(
        patternCount: segments.count, subjectCount: names.count, isStar: { segments[$0] == [42, 42] },
        step: { Self.name(UnsafeBufferPointer(rebasing: names[$1]), matches: segments[$0]) ? $0 + 1 : nil })
    }
  }

  /// Matches a pattern of one segment against one file name.
  package func matches(name: UnsafeBufferPointer<UInt8>) -> Bool {
    hasEnds(of: name) && segments.count == 1 && Self.name(name, matches: segments[0])
  }

  private static func name(_ name: UnsafeBufferPointer<UInt8>, matches pattern: [UInt8]) -> Bool {
    wildcardMatch(
      patternCount: pattern.count, subjectCount: name.count, isStar: { pattern[$0].isASCII("*") },
      step: { consume(name[$1], at: $0, of: pattern) })
  }

  /// The pattern position after the element at `index`, if that element accepts `byte`.
  private static func consume(_ byte: UInt8, at index: Int, of pattern: [UInt8]) -> Int? {
    switch pattern[index].scalar {
    case "?": return index + 1
    case "\\": return pattern[safe: index + 1] == byte ? index + 2 : nil
    case "[":
      let isNegated = [33, 94].contains(pattern[safe: index + 1])
      var cursor = index + (isNegated ? 2 : 1)
      guard let close = pattern.dropFirst(cursor + 1).firstIndex(of: 93) else { return byte == 91 ? index + 1 : nil }
      var isMember = false
      while cursor < close {
        let isRange = cursor + 2 < close && pattern[cursor + 1].isASCII("-")
        if byte >= pattern[cursor], byte <= pattern[isRange ? cursor + 2 : cursor] { isMember = true }
        cursor += isRange ? 3 : 1
      }
      return isMember != isNegated ? close + 1 : nil
    default: return pattern[index] == byte ? index + 1 : nil
    }
  }
}

/// Backtracks to the last star only, so no pattern takes exponential time.
@inline(__always)
private func wildcardMatch(patternCount: Int, subjectCount: Int, isStar: (Int) -> Bool, step: (Int, Int) -> Int?)
  -> Bool
{
  var (pattern, subject) = (0, 0)
  var retry: (pattern: Int, subject: Int)?
  while subject < subjectCount {
    if pattern < patternCount, isStar(pattern) {
      pattern += 1
      retry = (pattern, subject)
    } else if pattern < patternCount, let next = step(pattern, subject) {
      (pattern, subject) = (next, subject + 1)
    } else if let last = retry {
      (pattern, subject) = (last.pattern, last.subject + 1)
      retry = (pattern, subject)
    } else {
      return false
    }
  }
  return span(pattern, patternCount).allSatisfy(isStar)
}
