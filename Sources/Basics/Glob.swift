/// A path pattern as in `.gitignore`: `*`, `?` and `[a-z]` within a name, `**` for any number of folders.
package struct Glob: Equatable, Sendable {
  package let text: String
  /// False for a pattern with which Git would match nothing, such as `[a` or `a//b`. Here it is taken as it stands.
  package let isWellFormed: Bool
  /// It has no wildcard, so it matches `prefix` alone.
  package let isPlain: Bool
  /// The bytes that every match starts with.
  package let prefix: [UInt8]
  /// The bytes that the last name of every match ends with.
  package let suffix: [UInt8]
  /// The patterns between the slashes.
  private let segments: [[GlobElement]]

  package init(_ text: String) { self.init(bytes: Array(text.utf8), isForLowercased: false) }

  /// To ignore case, set `isForLowercased`, and match names whose ASCII letters are small.
  package init(bytes: [UInt8], isForLowercased: Bool) {
    let syntax = GlobSyntax(bytes, isForLowercased: isForLowercased)
    let segments = syntax.elements.split(separator: GlobElement.slash).map { Array($0) }
    let elements = Array(segments.joined(separator: [GlobElement.slash]))
    var prefix = plainStart(of: elements)
    // `a/**` also matches `a`.
    if prefix.last == UInt8(ascii: "/") { prefix.removeLast() }
    self.segments = segments
    self.prefix = prefix
    text = String(utf8: bytes)
    isWellFormed = syntax.isWellFormed && elements.count == syntax.elements.count
    isPlain = prefix.count == elements.count
    suffix = plainStart(of: (segments.last ?? []).reversed()).reversed()
  }

  /// The longest run of bytes that some name in every match starts with.
  package var longestNameStart: [UInt8] { segments.map(plainStart).max { $0.count < $1.count } ?? [] }

  /// Matches the text of a relative path, or a file name.
  package func matches(_ path: String) -> Bool { path.withBytes { matches(path: $0) } }

  package func matches(path: UnsafeBufferPointer<UInt8>) -> Bool {
    guard hasEnds(of: path) else { return false }
    let names = path.split(separator: UInt8(ascii: "/"))
    return wildcardMatch(
      patternCount: segments.count,
      subjectCount: names.count,
      isStar: { segments[$0].count > 1 && segments[$0].allSatisfy { $0 == .star } },
      accepts: { segment, index in
        let name = UnsafeBufferPointer(rebasing: names[index])
        return nameMatches(name, pattern: segments[segment])
      })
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

private func plainStart(of elements: [GlobElement]) -> [UInt8] {
  elements.prefix { $0.plainByte != nil }.compactMap(\.plainByte)
}

private func nameMatches(_ name: UnsafeBufferPointer<UInt8>, pattern: [GlobElement]) -> Bool {
  wildcardMatch(
    patternCount: pattern.count,
    subjectCount: name.count,
    isStar: { pattern[$0] == .star },
    accepts: { position, index in pattern[position].accepts(name[index]) })
}

/// Matches bytes against a name's pattern, or names against segments. It backtracks to the last star only, so no
/// pattern takes exponential time.
///
/// `accepts` takes a position in the pattern and one in the subject.
@inline(__always)
private func wildcardMatch(
  patternCount: Int, subjectCount: Int, isStar: (Int) -> Bool, accepts: (Int, Int) -> Bool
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
    } else if pattern < patternCount, accepts(pattern, subject) {
      pattern += 1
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
