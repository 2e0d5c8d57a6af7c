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

    static func + (left: Span, right: Span) -> Span {
      Span(markdown: left.markdown + right.markdown, plain: left.plain + right.plain)
    }
  }

  private static let longestLine = 400
  private static let longestProse = 2000

  let isMarkdown: Bool
  private var blocks: [String] = []

  init(isMarkdown: Bool) { self.isMarkdown = isMarkdown }

  var text: String { blocks.joined(separator: "\n\n") }

  mutating func line(_ span: Span) { blocks.append(isMarkdown ? span.markdown : span.plain) }

  mutating func list(_ items: [Span], limit: Int = 12) {
    guard !items.isEmpty else { return }
    let shown = items.prefix(limit) + (items.count > limit ? [.text("and \(items.count - limit) more")] : [])
    blocks.append(shown.map { "- " + (isMarkdown ? $0.markdown : $0.plain) }.joined(separator: "\n"))
  }

  /// A doc comment keeps its paragraphs, its bullets and its `code`. Links, images and HTML become text.
  mutating func prose(_ comment: String) {
    let text = comment.count > Self.longestProse ? comment.prefix(Self.longestProse) + "…" : comment
    guard isMarkdown else { return blocks.append(text) }
    let lines = text.lines.map(\.trimmed).map { line in
      let item = line.withoutPrefix("- ") ?? line.withoutPrefix("* ")
      let parts = (item ?? line).unicodeScalars.split(separator: "`", omittingEmptySubsequences: false).map(String.init)
      guard parts.count % 2 == 1, !parts.dropFirst().dropLast().contains("") else { return Self.escaped(line) }
      return (item == nil ? "" : "- ")
        + parts.enumerated().map { $0 % 2 == 0 ? Self.escaped($1) : Span.code($1).markdown }.joined()
    }
    blocks.append(lines.joined(separator: "\n"))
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

  /// A table of one row. The cells are Markdown that the caller made safe.
  mutating func table(_ columns: [(heading: Span, cell: String)]) {
    let rows = [columns.map(\.heading.markdown), columns.map { _ in ":-:" }, columns.map(\.cell)]
    blocks.append(rows.map { "| " + $0.joined(separator: " | ") + " |" }.joined(separator: "\n"))
  }

  private static func oneLine(_ text: String) -> String {
    let scalars = text.unicodeScalars.prefix(longestLine).map { $0.value < 32 && $0 != "\t" ? " " : $0 }
    return String(String.UnicodeScalarView(scalars)) + (text.unicodeScalars.count > longestLine ? "…" : "")
  }

  private static func longestBacktickRun(in text: String) -> Int {
    text.utf8.split { !$0.isASCII("`") }.map(\.count).max() ?? 0
  }

  /// Escapes no more than it must, because some editors show the backslashes.
  private static func escaped(_ text: String) -> String {
    let bytes = Array(text.utf8)
    let isWord = { (offset: Int) in bytes[safe: offset].map { $0.isLetter || $0.isDigit } ?? false }
    var result: [UInt8] = []
    for (offset, byte) in bytes.enumerated() {
      let isSpecial =
        switch byte.scalar {
        case "\\", "`", "*", "[", "]", "<", ">", "|", "~", "&", "$": true
        case "_": !isWord(offset - 1) || !isWord(offset + 1)
        case "#", "-", "+", "=": offset == 0
        // These would make a link of a bare address.
        case ":": bytes.has("//", at: offset + 1)
        case ".": offset >= 3 && bytes[offset - 3..<offset].allSatisfy { $0 | 32 == 119 }
        case "@": offset > 0 && bytes[offset - 1] > 32
        default: false
        }
      result += isSpecial ? [92, byte] : [byte]
    }
    return String(utf8: result)
  }
}
