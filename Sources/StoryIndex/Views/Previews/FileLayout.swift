import Basics
import SwiftScan

/// How a Swift file is laid out, so that added code looks like the rest.
struct FileLayout {
  /// Xcode's.
  private static let usualIndentation = "    "

  /// Of one level.
  let indentation: String
  private let lineBreak: String
  private let outline: Outline

  init(_ outline: Outline) {
    self.outline = outline
    indentation = Self.firstIndentation(in: outline) ?? Self.usualIndentation
    let bytes = outline.bytes
    let end = bytes.lineEnd(from: 0)
    lineBreak = end < bytes.count ? String(utf8: bytes[end..<bytes.afterLineBreak(at: end)]) : "\n"
  }

  /// After one empty line.
  func appending(_ lines: [String]) -> PreviewDraft.Insertion {
    let ending = outline.bytes.reversed().prefix { $0.isLineBreak }.count / lineBreak.utf8.count
    let gap = Array(repeating: "", count: max(2 - ending, 0))
    return PreviewDraft.Insertion(offset: outline.bytes.count, text: (gap + lines + [""]).joined(separator: lineBreak))
  }

  /// Below the last import that is compiled under these conditions, or else below the file's header.
  func importing(_ module: String, under conditions: [String]) -> PreviewDraft.Insertion {
    let bytes = outline.bytes
    let imports = outline.all.filter { outline.keyword($0) == .import }
    guard let last = imports.last(where: { conditions.starts(with: outline.conditions(at: $0)) }) else {
      return PreviewDraft.Insertion(offset: endOfHeader, text: "import \(module)" + lineBreak + lineBreak)
    }
    let start = outline.tokens[last].start
    let margin = Self.margin(ofLineAt: start, in: bytes)
    return PreviewDraft.Insertion(offset: bytes.lineEnd(from: start), text: lineBreak + margin + "import \(module)")
  }

  /// After the comment lines at the top, if an empty line sets them off from the code.
  private var endOfHeader: Int {
    let bytes = outline.bytes
    var start = 0
    while bytes.has("//", at: start) { start = bytes.afterLineBreak(at: bytes.lineEnd(from: start)) }
    guard start > 0, bytes[safe: start]?.isLineBreak == true else { return 0 }
    return bytes.afterLineBreak(at: start)
  }

  /// What the first indented member has more than its type.
  private static func firstIndentation(in outline: Outline) -> String? {
    for member in outline.declarations where outline.startsLine(member.range.lowerBound) {
      guard let parent = outline.parent(of: member) else { continue }
      let inner = margin(ofLineAt: outline.tokens[member.range.lowerBound].start, in: outline.bytes)
      let outer = margin(ofLineAt: outline.tokens[parent.keywordIndex].start, in: outline.bytes)
      if let step = inner.withoutPrefix(outer)?.nonEmpty { return step }
    }
    return nil
  }

  private static func margin(ofLineAt offset: Int, in bytes: [UInt8]) -> String {
    String(utf8: bytes[bytes.lineStart(before: offset)...].prefix { $0.isBlank })
  }
}
