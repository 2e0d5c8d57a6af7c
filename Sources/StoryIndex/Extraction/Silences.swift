import Basics
import SourceModel
import SwiftScan

/// A `// stories-lsp:ignore CODE [FILE] -- REASON` comment.
struct Silence: Sendable {
  static let marker = "stories-lsp:ignore"

  let codes: [Finding.Code]
  /// Names of files that have no comments of their own, such as images.
  let files: [Glob]
  /// What it covers in its own file, if it names no files.
  let lines: ClosedRange<Int>

  /// A reason may follow without its `--`. It starts at the first word that is neither a code nor a file pattern.
  init(words: [String], lines: ClosedRange<Int>) {
    let list = words.prefix { Self.looksLikeCode($0) || Self.isFilePattern($0) }
    codes = words.compactMap { Finding.Code(rawValue: $0.dropping(".")) }
    files = list.filter(Self.isFilePattern).map(Glob.init)
    self.lines = lines
  }

  /// A misspelt code must not hide the patterns after it.
  private static func looksLikeCode(_ word: String) -> Bool { word.dropFirst().contains("-") }

  /// It has an extension, unlike `purpose.` and `17.2`.
  private static func isFilePattern(_ word: String) -> Bool {
    guard let fileExtension = word.cut(atLast: ".")?.after else { return false }
    return fileExtension.utf8.contains { $0.isLetter || $0.isASCII("*") || $0.isASCII("?") }
  }
}

extension Outline {
  func silences(_ lines: LineMap) -> [Silence] {
    var silences: [Silence] = []
    // The last round finds the comments after the last token.
    for next in 0...tokens.count {
      for comment in text.comments(before: next) {
        guard let words = silenceWords(in: comment) else { continue }
        silences.append(Silence(words: words, lines: linesCovered(by: comment, before: next, lines: lines)))
      }
    }
    return silences
  }

  /// The words between the marker and the reason. Nil for an ordinary comment.
  private func silenceWords(in comment: Range<Int>) -> [String]? {
    guard let rest = String(utf8: bytes[comment]).cut(atFirst: Silence.marker)?.after else { return nil }
    let list = rest.cut(atFirst: " -- ")?.before ?? rest
    return list.replacingAll(",", with: " ").pieces(" ")
  }

  /// A comment after code covers that line. One on a line of its own covers the statement below.
  private func linesCovered(by comment: Range<Int>, before next: Int, lines: LineMap) -> ClosedRange<Int> {
    let line = lines.position(at: comment.lowerBound).line
    if let previous = tokens[safe: next - 1], lines.position(at: previous.end).line == line { return line...line }
    guard next < tokens.count else { return line...line }
    let lastToken = tokens[endOfItem(from: next) - 1]
    return line...max(line, lines.position(at: lastToken.end).line)
  }

  /// The end of a statement or list element, with the attributes on lines above it.
  private func endOfItem(from start: Int) -> Int {
    var statement = start
    var end = endOfStatement(from: start)
    while kind(statement) == .at, end < tokens.count, startOfAttributes(before: end) <= start {
      statement = end
      end = endOfStatement(from: statement)
    }
    if let list = opener(around: start), kind(list) != .leftBrace,
      let comma = topLevel(span(start + 1, end)).first(where: { kind($0) == .comma })
    {
      end = comma
    }
    return min(end, tokens.count)
  }
}
