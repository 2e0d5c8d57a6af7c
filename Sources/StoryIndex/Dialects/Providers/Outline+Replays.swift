import Basics
import SwiftScan

// A provider's view replays stories if it only shows again what story functions give.
extension Outline {
  /// A replay comes early in its view, and the bound keeps nested views linear.
  private static let tokensSearchedForReplays = 512

  /// The story functions, and the types of them, that a view shows.
  func replayedNames(in view: Range<Int>, functionPrefixes: [String]) -> [String] {
    let tokens = view.prefix(Self.tokensSearchedForReplays)
    return tokens.filter { isReplay($0, functionPrefixes: functionPrefixes) }.map(word)
  }

  /// `story_X`, `TagStories()` and `TagStories.previews` replay stories; `TagStories.sampleModel` does not.
  private func isReplay(_ index: Int, functionPrefixes: [String]) -> Bool {
    guard kind(index) == .name else { return false }
    if name(index, startsWithAnyOf: functionPrefixes) { return true }
    guard isCapitalized(index) else { return false }
    let isConstructed = kind(index + 1) == .leftParen
    let end = isConstructed ? after(index + 1) : index + 1
    guard kind(end) == .dot else { return isConstructed && namesStoriesType(index) }
    let member = word(end + 1)
    if member == "self" { return namesStoriesType(index) }
    // `stories` and `previews`, whichever case their first letter has.
    return member.includes("tories") || member.withoutSuffix("reviews") != nil
  }
}
