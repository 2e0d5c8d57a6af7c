import Basics
import SwiftScan

/// Where a story is. The snippet stays in the file until someone asks for it.
package struct StoryPlace: Sendable {
  package let range: TextRange
  package let selection: TextRange
  let tokens: Range<Int>
  /// The token that its doc comment precedes.
  let documentedToken: Int
  let snippetOffsets: [Range<Int>]
  /// For a story with no name, what it constructs.
  package var subject: String?

  package func snippet(in text: TokenizedText) -> String {
    snippetOffsets.map { text.bytes.snippet($0.clamped(to: text.bytes.indices)) }.joined(separator: "\n")
  }

  package func documentation(in text: TokenizedText) -> String? {
    guard documentedToken < text.tokens.count else { return nil }
    return text.documentation(before: documentedToken)
  }
}
