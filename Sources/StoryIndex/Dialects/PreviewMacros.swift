import Basics
import SourceModel
import SwiftScan

/// Xcode's `#Preview("Sold out") { … }`.
struct PreviewMacroDialect: Dialect {
  /// The tokens of `Type.member()`.
  private static let longestForward = 5

  func markers(for settings: DialectSettings) -> [Marker] { ["#Preview"] }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    let macros = outline.indexes(of: "#Preview").map(outline.call(at:)).filter(\.isInvoked)
    let targets = macros.map { forwardingTarget(of: $0, in: outline) }
    let declarations = targets.allSatisfy { $0 == nil } ? [] : outline.declarations.filter { !$0.isType }
    let members = Dictionary(grouping: declarations, by: outline.name(of:))
    return zip(macros, targets).map { macro, target in
      var story = story(of: macro, in: outline)
      // A macro that only forwards shows the code that it forwards to.
      if let target, let member = members[target.member]?.only,
        target.type == outline.parent(of: member).map(outline.name(of:)), let body = outline.bodyOffsets(of: member)
      {
        story.snippetOffsets = [body]
      }
      return story
    }
  }

  func review(_ stories: inout [FoundStory], in outline: Outline, facts: inout SourceFacts.Linkable) {
    facts.prefireMacros = PrefireSearch(outline).macros(notingSkipsIn: &stories)
  }

  private func story(of macro: Call, in outline: Outline) -> FoundStory {
    var story = outline.story(.preview, call: macro, component: .none, name: name(of: macro, in: outline))
    story.tokens = outline.startOfAttributes(before: macro.nameIndex)..<macro.end
    story.candidate.macro = PreviewMacro(macro, in: outline)
    return story
  }

  private func name(of macro: Call, in outline: Outline) -> StoryName {
    // A widget's first argument is labelled, so an unlabelled one after it is a trait and no name.
    guard let title = macro.leadingUnlabelled, outline.kind(title.lowerBound) != .leftBrace else { return .none }
    return outline.storyName(title)
  }

  /// The `member`, `member()` or `Type.member` that is all of a macro's body.
  private func forwardingTarget(of macro: Call, in outline: Outline) -> Reference? {
    guard let brace = outline.closure(of: macro) else { return nil }
    let body = outline.closureBody(brace)
    guard body.count <= Self.longestForward else { return nil }
    let links = outline.chain(in: body)
    guard let member = links.last, member.end == body.upperBound, !outline.isCapitalized(member.nameIndex),
      links.allSatisfy(\.takesNothing)
    else { return nil }
    let type = links.dropLast().last.map { outline.word($0.nameIndex) }
    return Reference(type: type, member: outline.word(member.nameIndex))
  }
}

/// What Prefire makes of one `#Preview`.
struct PreviewMacro: Equatable, Sendable {
  var isIgnored = false
  var isEnabled = false
  /// It has `arguments:`, and is recorded once for each.
  var hasArguments = false
  /// Why its line-by-line search passes over the macro, and the way out.
  var skipReason: String?
}

extension PreviewMacro {
  fileprivate init(_ macro: Call, in outline: Outline) {
    // Macros do not nest, and stopping at the next keeps text that nests them anyway linear.
    let body = macro.range.dropFirst().prefix { !outline.spells($0, "#Preview") }
    isIgnored = !outline.indexes(of: "prefireIgnored", in: body).isEmpty
    isEnabled = !outline.indexes(of: "prefireEnabled", in: body).isEmpty
    hasArguments = macro["arguments"] != nil
  }
}
