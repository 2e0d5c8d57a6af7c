import Basics
import SourceModel
import SwiftScan

// Readers that several dialects share.
extension Outline {
  /// A longer argument is not searched for the literal start of a name, which keeps nested ones linear.
  private static let nameTokenLimit = 256

  /// The name that an argument gives: its text if it is a literal, and its source if only run time knows it.
  func storyName(_ argument: Range<Int>?) -> StoryName {
    guard let argument, !argument.isEmpty, !isNilLiteral(argument) else { return .none }
    if let text = string(argument) { return text.isEmpty ? .none : .literal(text) }
    guard argument.count < Self.nameTokenLimit, case .text(let prefix)? = stringParts(argument)?.first else {
      return computedName(argument)
    }
    return .computed(source: summary(quotedOffsets(argument.lowerBound)), prefix: prefix)
  }

  /// A name of which nothing is known but the code that gives it.
  func computedName(_ code: Range<Int>) -> StoryName { .computed(source: summary(offsets(of: code)), prefix: "") }

  /// Whether the token is a type's name that ends in `Stories`.
  func namesStoriesType(_ index: Int) -> Bool {
    let suffix: StaticString = "Stories"
    return isCapitalized(index) && bytes.has(suffix, at: tokens[index].end - suffix.utf8CodeUnitCount)
  }

  /// `Tag` for `TagStories`, and for a type `Stories` inside `Tag`.
  func component(ofStoriesType type: Declaration) -> String {
    let names = qualifiedName(of: type).pieces(".")
    if names.last == "Stories", let outer = names.dropLast().last { return outer }
    return name(of: type).dropping("Stories")
  }

  /// The bytes that give a function or a property its value.
  func bodyOffsets(of member: Declaration) -> Range<Int>? {
    plainBodyOffsets(of: member) ?? code(of: member).map(offsets(of:))
  }

  /// The bytes between a member's braces, unless they hold accessors.
  func plainBodyOffsets(of member: Declaration) -> Range<Int>? {
    guard let body = member.body, !spells(body + 1, "get") else { return nil }
    return innerOffsets(of: body)
  }

  /// A story that is written as a call, whose snippet is its closure or else the whole call.
  func story(_ kind: StoryKind, call: Call, component: StoryName, name: StoryName) -> FoundStory {
    var candidate = StoryCandidate(kind: kind, component: component.text, name: name)
    candidate.owner = enclosingType(at: call.nameIndex).map(qualifiedName)
    candidate.isRepeated = isInLoop(call.nameIndex)
    candidate.hasComputedComponent = component.isComputed
    let snippet = closure(of: call).map(closureOffsets) ?? offsets(of: call.range)
    return FoundStory(candidate: candidate, tokens: call.range, selection: call.nameIndex, snippetOffsets: [snippet])
  }
}
