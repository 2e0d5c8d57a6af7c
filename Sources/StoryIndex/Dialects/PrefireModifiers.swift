import Basics
import SwiftScan

/// What Prefire makes of one `#Preview`.
struct PreviewMacro: Equatable, Sendable {
  var isIgnored = false
  var isEnabled = false
  /// It has `arguments:`, and is recorded once for each.
  var hasArguments = false
  /// Why its line-by-line search passes over the macro, and the way out.
  var skipReason: String?
}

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

extension Outline {
  func prefireModifiers(in range: Range<Int>) -> PreviewMacro {
    // Macros do not nest, and stopping at the next keeps text that nests them anyway linear.
    let body = range.dropFirst().prefix { !spells($0, "#Preview") }
    return PreviewMacro(
      isIgnored: !indexes(of: "prefireIgnored", in: body).isEmpty,
      isEnabled: !indexes(of: "prefireEnabled", in: body).isEmpty)
  }

  /// Finds macros as Prefire does, and notes on each story that it would miss why it would.
  func readAsPrefire(_ found: inout [FoundStory]) -> [PrefireMacro] {
    let macros = found.indices.filter { found[$0].candidate.kind == .preview }
    let byOffset = Dictionary(macros.map { (tokens[found[$0].selection].start, $0) }) { first, _ in first }
    let usesCRLF = bytes.has("\r\n", at: bytes.lineEnd(from: 0))
    let kept = usesCRLF ? [] : searchLines(stories: byOffset)
    let keptByStory = Dictionary(kept.compactMap { entry in entry.story.map { ($0, entry) } }) { first, _ in first }
    for index in macros {
      let story = found[index]
      let start = tokens[story.selection].start
      let text = bytes[offsets(of: story.selection..<story.tokens.upperBound)]
      found[index].candidate.macro?.skipReason =
        if let entry = keptByStory[index] {
          if entry.inheritsIgnoring {
            "the `.prefireIgnored()` of the one-line macro above hides this one too; put that body on its own line"
          } else if entry.isIgnored, story.candidate.macro?.isIgnored == false {
            "it reads the commented-out `.prefireIgnored()` as code; delete that comment"
          } else {
            nil
          }
        } else if usesCRLF {
          "the file has CRLF line ends; save it with LF"
        } else if start > 0, !bytes[start - 1].isLineBreak {
          "`#Preview` does not start its line; move it to the first column"
        } else if text.count <= 1024, !text.contains(where: \.isLineBreak) {
          "the macro is on one line; put its body on a line of its own"
        } else {
          "it counts the braces in strings and comments too, and these do not balance; write `\\u{7B}` for `{`"
        }
    }
    return kept
  }

  private func searchLines(stories: [Int: Int]) -> [PrefireMacro] {
    var kept: [PrefireMacro] = []
    var open: (macro: PrefireMacro, balance: Int?)?
    var start = 0
    while start < bytes.count {
      let line = bytes[start..<bytes.lineEnd(from: start)]
      if bytes.has("#Preview", at: start) {
        let quoted = line.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
        var macro = PrefireMacro(story: stories[start], name: quoted.count > 2 ? String(utf8: quoted[1]) : nil)
        // Prefire forgets a macro's modifiers only when it finds the macro's end.
        macro.isIgnored = open?.macro.isIgnored == true
        macro.inheritsIgnoring = macro.isIgnored
        macro.isEnabled = open?.macro.isEnabled == true
        open = (macro, nil)
      }
      start = line.endIndex + 1
      guard var (macro, balance) = open else { continue }
      let change = line.count { $0.isASCII("{") } - line.count { $0.isASCII("}") }
      if change != 0 { balance = (balance ?? 0) + change }
      for dot in line.indices where line[dot].isASCII(".") {
        macro.isIgnored = macro.isIgnored || bytes.has(".prefireIgnored()", at: dot)
        macro.isEnabled = macro.isEnabled || bytes.has(".prefireEnabled()", at: dot)
      }
      if balance == 0 { kept.append(macro) }
      open = balance == 0 ? nil : (macro, balance)
    }
    return kept
  }
}
