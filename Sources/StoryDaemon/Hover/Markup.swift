import Basics

/// Builds a hover as Markdown or as plain text. Users' text enters only through methods that keep it text.
struct Markup {
  /// A piece of one line, in both forms.
  struct Span {
    let markdown: String
    let plain: String

    static func text(_ text: String) -> Span { Span(markdown: escaped(oneLine(text)), plain: oneLine(text)) }

    static func strong(_ text: String) -> Span {
      let inner = escaped(oneLine(text).trimmed)
      return Span(markdown: inner.isEmpty ? "" : "**\(inner)**", plain: oneLine(text))
    }

    static func code(_ text: String) -> Span {
      let line = oneLine(text)
      let fence = String(repeating: "`", count: longestBacktickRun(in: line) + 1)
      let padding = fence.count > 1 || line.isEmpty ? " " : ""
      return Span(markdown: fence + padding + line + padding + fence, plain: line)
    }

    /// `uri` is one of ours, with all that Markdown could misread percent-encoded.
    static func link(_ text: String, to uri: String, title: String? = nil) -> Span {
      let tooltip = title.map { " \"" + oneLine($0).filter { !#"\"<>[]`"#.contains($0) } + "\"" } ?? ""
      return Span(markdown: "[\(Span.text(text).markdown)](\(uri)\(tooltip))", plain: oneLine(text))
    }

    static func joined(_ spans: [Span], separator: String) -> Span {
      let between = Span.text(separator)
      return Span(
        markdown: spans.map(\.markdown).joined(separator: between.markdown),
        plain: spans.map(\.plain).joined(separator: between.plain))
    }

    static func + (left: Span, right: Span) -> Span {
      Span(markdown: left.markdown + right.markdown, plain: left.plain + right.plain)
    }
  }

  struct Column {
    let heading: Span
    /// Markdown that the caller made safe.
    let cell: String
  }

  // A hover is small. These count lines.
  static let shortSnippet = 8
  static let longSnippet = 16
  static let shortList = 12
  static let longList = 16
  // And these count characters.
  private static let longestLine = 400
  private static let longestProse = 2000

  let isMarkdown: Bool
  private var blocks: [String] = []

  init(isMarkdown: Bool) { self.isMarkdown = isMarkdown }

  var text: String { blocks.joined(separator: "\n\n") }

  mutating func line(_ span: Span) { blocks.append(isMarkdown ? span.markdown : span.plain) }

  mutating func list(_ items: [Span], limit: Int = shortList) {
    guard !items.isEmpty else { return }
    let shown = items.prefix(limit) + (items.count > limit ? [.text("and \(items.count - limit) more")] : [])
    blocks.append(shown.map { "- " + (isMarkdown ? $0.markdown : $0.plain) }.joined(separator: "\n"))
  }

  /// A doc comment keeps its paragraphs, its bullets and its `code`. Links, images and HTML become text.
  mutating func prose(_ comment: String) {
    let text = comment.count > Self.longestProse ? comment.prefix(Self.longestProse) + "…" : comment
    let lines = text.lines.map(\.withoutControlCodes)
    let shown = isMarkdown ? lines.map { Self.markdown(ofProse: $0.trimmed) } : lines
    blocks.append(shown.joined(separator: "\n"))
  }

  mutating func swift(_ code: String, lineLimit: Int) {
    guard !code.isEmpty else { return }
    let lines = code.lines
    let shown = lines.prefix(lineLimit).map(Self.oneLine) + (lines.count > lineLimit ? ["// …"] : [])
    guard isMarkdown else { return blocks.append(shown.map { "    " + $0 }.joined(separator: "\n")) }
    let body = shown.joined(separator: "\n")
    let fence = String(repeating: "`", count: max(3, Self.longestBacktickRun(in: body) + 1))
    blocks.append("\(fence)swift\n\(body)\n\(fence)")
  }

  mutating func rule() { if isMarkdown { blocks.append("---") } }

  /// A table of one row.
  mutating func table(_ columns: [Column]) {
    let rows = [columns.map(\.heading.markdown), columns.map { _ in ":-:" }, columns.map(\.cell)]
    blocks.append(rows.map { "| " + $0.joined(separator: " | ") + " |" }.joined(separator: "\n"))
  }

  private static func oneLine(_ text: String) -> String {
    let start = String(String.UnicodeScalarView(text.unicodeScalars.prefix(longestLine)))
    return start.withoutControlCodes + (text.unicodeScalars.count > longestLine ? "…" : "")
  }

  private static func longestBacktickRun(in text: String) -> Int {
    text.utf8.split { !$0.isASCII("`") }.map(\.count).max() ?? 0
  }

  /// A line whose backticks do not pair up is all text.
  private static func markdown(ofProse line: String) -> String {
    let item = line.withoutPrefix("- ") ?? line.withoutPrefix("* ")
    let parts = (item ?? line).unicodeScalars.split(separator: "`", omittingEmptySubsequences: false).map(String.init)
    let isPaired = !parts.count.isMultiple(of: 2) && !parts.dropFirst().dropLast().contains("")
    guard isPaired else { return escaped(line) }
    var markdown = item == nil ? "" : "- "
    for (position, part) in parts.enumerated() {
      markdown += position.isMultiple(of: 2) ? escaped(part) : Span.code(part).markdown
    }
    return markdown
  }

  private static func escaped(_ text: String) -> String {
    let bytes = Array(text.utf8)
    var result: [UInt8] = []
    for (offset, byte) in bytes.enumerated() {
      if needsEscape(at: offset, in: bytes) { result.append(UInt8(ascii: "\\")) }
      result.append(byte)
    }
    return String(utf8: result)
  }

  /// No more is escaped than must be, because some editors show the backslashes.
  private static func needsEscape(at offset: Int, in bytes: [UInt8]) -> Bool {
    func isInWord(_ offset: Int) -> Bool {
      guard let byte = bytes[safe: offset] else { return false }
      return byte.isLetter || byte.isDigit
    }
    return switch bytes[offset].scalar {
    case "\\", "`", "*", "[", "]", "<", ">", "|", "~", "&", "$": true
    case "_": !isInWord(offset - 1) || !isInWord(offset + 1)
    case "#", "-", "+", "=": offset == 0
    // These would make a link of a bare address.
    case ":": bytes.has("//", at: offset + 1)
    case ".": bytes[..<offset].suffix(3).map(\.lowercased).elementsEqual("www".utf8)
    case "@": offset > 0 && bytes[offset - 1] > UInt8(ascii: " ")
    default: false
    }
  }
}
