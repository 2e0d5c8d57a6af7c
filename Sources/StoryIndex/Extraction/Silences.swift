import Basics
import SourceModel
import SwiftScan

/// A `// stories-lsp:ignore CODE` comment.
struct Silence: Sendable {
  static let marker = "stories-lsp:ignore"

  let codes: [Finding.Code]
  /// Names of files that have no comments of their own, such as images.
  let files: [Glob]
  let lines: ClosedRange<Int>
}

extension Outline {
  /// A comment after code covers that line. One on a line of its own covers the statement below.
  func silences(_ lines: LineMap) -> [Silence] {
    (0...tokens.count).flatMap { next in
      text.comments(before: next).compactMap { comment -> Silence? in
        guard let rest = String(utf8: bytes[comment]).cut(atFirst: Silence.marker)?.after else { return nil }
        let words = (rest.cut(atFirst: " -- ")?.before ?? rest).replacingAll(",", with: " ").pieces(" ")
        let line = lines.position(at: comment.lowerBound).line
        let followsCode = tokens[safe: next - 1].map { lines.position(at: $0.end).line == line } ?? false
        let end = followsCode || next == tokens.count ? comment.lowerBound : tokens[endOfItem(from: next) - 1].end
        return Silence(
          codes: words.compactMap(Finding.Code.init), files: words.filter { $0.includes(".") }.map(Glob.init),
          lines: line...max(line, lines.position(at: end).line))
      }
    }
  }

  /// The end of a statement or list element, with the attributes on lines above it.
  private func endOfItem(from start: Int) -> Int {
    var (first, end) = (start, endOfStatement(from: start))
    while kind(first) == .at, end < tokens.count, startOfAttributes(before: end) <= start {
      (first, end) = (end, endOfStatement(from: end))
    }
    let isInList = opener(around: start).map { kind($0) != .leftBrace } ?? false
    return min(
      isInList ? topLevel(start + 1..<max(end, start + 1)).first { kind($0) == .comma } ?? end : end, tokens.count)
  }
}
