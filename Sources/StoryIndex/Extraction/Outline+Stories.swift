import Basics
import SourceModel
import SwiftScan

// Readers that several dialects share.
extension Outline {
  /// The name that an argument gives: its text if it is a literal, and its source if only run time knows it.
  func storyName(_ argument: Range<Int>?) -> StoryName {
    guard let argument, !argument.isEmpty, !(argument.count == 1 && spells(argument.lowerBound, "nil")) else {
      return .none
    }
    if let text = string(argument) { return text.isEmpty ? .none : .literal(text) }
    guard argument.count < 256, case .text(let prefix)? = stringParts(argument)?.first else {
      return .computed(source: summary(offsets(of: argument)), prefix: "")
    }
    return .computed(source: summary(quotedOffsets(argument.lowerBound)), prefix: prefix)
  }

  /// Whether the token is a type's name that ends in `Stories`.
  func namesStoriesType(_ index: Int) -> Bool {
    isCapitalized(index) && bytes.has("Stories", at: tokens[index].end - 7)
  }

  /// The bytes that give a function or a property its value.
  func bodyOffsets(of member: Declaration) -> Range<Int>? {
    if let body = member.body, !spells(body + 1, "get") { return innerOffsets(of: body) }
    return code(of: member).map(offsets(of:))
  }

  /// A story that is written as a call, whose snippet is its closure or else the whole call.
  func story(_ kind: StoryKind, call: Call, component: StoryName, name: StoryName) -> FoundStory {
    var candidate = StoryCandidate(kind: kind, component: component.text, name: name)
    candidate.owner = enclosingType(at: call.nameIndex).map(qualifiedName)
    (candidate.isRepeated, candidate.hasComputedComponent) = (isInLoop(call.nameIndex), component.isComputed)
    return FoundStory(
      candidate: candidate, tokens: call.range, selection: call.nameIndex,
      snippetOffsets: [closure(of: call).map(closureOffsets) ?? offsets(of: call.range)])
  }

}
