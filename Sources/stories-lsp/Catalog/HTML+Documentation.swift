import Basics

extension HTML {
  /// A doc comment, with its paragraphs, its bullets and its `code`.
  init(documentation: String) {
    let paragraphs = documentation.lines.map(\.trimmed).split(whereSeparator: \.isEmpty)
    self = "\(paragraphs.map(Self.paragraph))"
  }

  /// Lines run together, but each bullet starts a new one.
  private static func paragraph(_ lines: ArraySlice<String>) -> HTML {
    var text = ""
    for line in lines {
      let isBullet = line.hasPrefix("- ") || line.hasPrefix("* ")
      text += isBullet ? "\n• " + line.dropFirst("- ".count) : " " + line
    }
    return "<p>\(markingCode(in: text.trimmed))</p>"
  }

  private static func markingCode(in text: String) -> [HTML] {
    let parts = text.unicodeScalars.split(separator: "`", omittingEmptySubsequences: false).map { String($0) }
    let backticks = parts.count - 1
    guard backticks.isMultiple(of: 2) else { return ["\(text)"] }
    return parts.enumerated().map { index, part -> HTML in
      index.isMultiple(of: 2) ? "\(part)" : "<code>\(part)</code>"
    }
  }
}
