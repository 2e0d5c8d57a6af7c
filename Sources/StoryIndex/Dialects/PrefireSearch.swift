import Basics
import SwiftScan

/// An entry in the list that Prefire's line-by-line search finds. Its file names follow this list.
struct PrefireMacro: Equatable, Sendable {
  /// An index into the file's stories. Nil for a macro in a comment or a string, which Prefire also keeps.
  var story: Int?
  var name: String?
  var isIgnored = false
  /// It is ignored only because the search never saw the end of an ignored macro before it.
  var inheritsIgnoring = false
  var isEnabled = false
}

/// Finds `#Preview` macros as Prefire does: line by line, counting braces, and blind to comments and strings.
struct PrefireSearch {
  /// A macro whose end the search has not reached.
  private struct OpenMacro {
    var macro: PrefireMacro
    /// Opening braces less closing ones. Nil until a line has more of one than of the other.
    var balance: Int?
  }

  /// A longer macro is not searched for a line break, which keeps nested macros linear.
  private static let longestOneLineMacro = 1024

  private let outline: Outline
  private let bytes: [UInt8]
  /// Prefire finds nothing in such a file.
  private let usesCRLF: Bool

  init(_ outline: Outline) {
    self.outline = outline
    bytes = outline.bytes
    usesCRLF = bytes.has("\r\n", at: bytes.lineEnd(from: 0))
  }

  /// The macros that Prefire finds. Each story that it would miss is told why.
  func macros(notingSkipsIn stories: inout [FoundStory]) -> [PrefireMacro] {
    let previews = stories.indices.filter { stories[$0].candidate.kind == .preview }
    var storiesByOffset: [Int: Int] = [:]
    for index in previews { storiesByOffset[outline.tokens[stories[index].selection].start] = index }

    let macros = usesCRLF ? [] : search(storiesByOffset: storiesByOffset)
    var macrosByStory: [Int: PrefireMacro] = [:]
    for macro in macros {
      if let story = macro.story { macrosByStory[story] = macro }
    }
    for index in previews {
      let reason = skipReason(for: stories[index], foundAs: macrosByStory[index])
      stories[index].candidate.macro?.skipReason = reason
    }
    return macros
  }

  // MARK: The search

  private func search(storiesByOffset: [Int: Int]) -> [PrefireMacro] {
    var macros: [PrefireMacro] = []
    var open: OpenMacro?
    var start = 0
    while start < bytes.count {
      let line = bytes[start..<bytes.lineEnd(from: start)]
      if bytes.has("#Preview", at: start) {
        open = OpenMacro(macro: macro(startingOn: line, story: storiesByOffset[start], unfinished: open?.macro))
      }
      start = line.endIndex + 1
      guard var current = open else { continue }
      read(line, into: &current)
      if current.balance == 0 {
        macros.append(current.macro)
        open = nil
      } else {
        open = current
      }
    }
    return macros
  }

  private func macro(startingOn line: ArraySlice<UInt8>, story: Int?, unfinished: PrefireMacro?) -> PrefireMacro {
    var macro = PrefireMacro(story: story)
    // The name is whatever stands between the line's first two quotes.
    let pieces = line.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
    if pieces.count > 2 { macro.name = String(utf8: pieces[1]) }
    // Prefire forgets a macro's modifiers only when it finds the macro's end.
    if let unfinished {
      macro.isIgnored = unfinished.isIgnored
      macro.inheritsIgnoring = unfinished.isIgnored
      macro.isEnabled = unfinished.isEnabled
    }
    return macro
  }

  private func read(_ line: ArraySlice<UInt8>, into open: inout OpenMacro) {
    let change = line.count { $0.isASCII("{") } - line.count { $0.isASCII("}") }
    if change != 0 { open.balance = (open.balance ?? 0) + change }
    for dot in line.indices where line[dot].isASCII(".") {
      if bytes.has(".prefireIgnored()", at: dot) { open.macro.isIgnored = true }
      if bytes.has(".prefireEnabled()", at: dot) { open.macro.isEnabled = true }
    }
  }

  // MARK: Reasons

  private func skipReason(for story: FoundStory, foundAs macro: PrefireMacro?) -> String? {
    guard let macro else { return reasonForMissing(story) }
    if macro.inheritsIgnoring {
      return "the `.prefireIgnored()` of the one-line macro above hides this one too; put that body on its own line"
    }
    if macro.isIgnored, story.candidate.macro?.isIgnored == false {
      return "it reads the commented-out `.prefireIgnored()` as code; delete that comment"
    }
    return nil
  }

  private func reasonForMissing(_ story: FoundStory) -> String {
    if usesCRLF { return "the file has CRLF line ends; save it with LF" }
    let text = bytes[outline.offsets(of: story.selection..<story.tokens.upperBound)]
    if let before = bytes[safe: text.startIndex - 1], !before.isLineBreak {
      return "`#Preview` does not start its line; move it to the first column"
    }
    if text.count <= Self.longestOneLineMacro, !text.contains(where: \.isLineBreak) {
      return "the macro is on one line; put its body on a line of its own"
    }
    return "it counts the braces in strings and comments too, and these do not balance; write `\\u{7B}` for `{`"
  }
}
