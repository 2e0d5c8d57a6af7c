import Basics
import SwiftScan

/// NativeBook's `static func story_SoldOut() -> UIView`, and any other function with one of the configured prefixes.
struct FunctionDialect: Dialect {
  func markers(for settings: DialectSettings) -> [Marker] {
    settings.functionPrefixes.map(Marker.init(word:)) + ["DynamicComponentStories"]
  }

  func stories(in outline: Outline, settings: DialectSettings, facts: inout SourceFacts.Linkable) -> [FoundStory] {
    facts.reflectedTypes = outline.reflectedTypes()
    return outline.declarations.compactMap { outline.functionStory($0, prefixes: settings.functionPrefixes) }
  }
}

/// A class whose stories NativeBook finds through the Objective-C runtime.
struct ReflectedType: Equatable, Sendable {
  let name: String
  let exposesAllMembers: Bool
}

extension Outline {
  fileprivate func functionStory(_ function: Declaration, prefixes: [String]) -> FoundStory? {
    guard function.keyword == .func, let body = function.body else { return nil }
    let fullName = name(of: function)
    let fitting = prefixes.filter { fullName.withoutPrefix($0)?.nonEmpty != nil }
    guard let prefix = fitting.max(by: { $0.count < $1.count }), let storyName = fullName.withoutPrefix(prefix) else {
      return nil
    }
    let type = parent(of: function)
    // A local function is a helper: nothing outside its block can show it.
    guard !isLocal(function), opener(around: function.keywordIndex) == type?.body else { return nil }
    var candidate = StoryCandidate(kind: .function, component: type.map(component(ofStoriesType:)))
    candidate.name = .literal(storyName)
    candidate.owner = type.map(qualifiedName)
    candidate.function = StoryFunction(function, prefix: prefix, in: self)
    return FoundStory(
      candidate: candidate, tokens: function.range, selection: function.nameIndex,
      snippetOffsets: [innerOffsets(of: body)])
  }

  fileprivate func reflectedTypes() -> [ReflectedType] {
    declarations.compactMap { type in
      guard type.keyword == .class, inheritedNames(of: type).first == "DynamicComponentStories" else { return nil }
      return ReflectedType(name: qualifiedName(of: type), exposesAllMembers: has("objcMembers", type))
    }
  }
}
