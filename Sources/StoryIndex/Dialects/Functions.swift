import Basics
import SwiftScan

/// How a function story is declared, which decides who can call it.
package struct StoryFunction: Equatable, Sendable {
  package let name: String
  let prefix: String
  let isStatic: Bool
  let isVisibleToObjectiveC: Bool
  package let isThrowing: Bool
  /// Why generated code in another file cannot call it.
  package let obstacle: String?
  let hasParameters: Bool
  /// The `@available` attributes on it and on the types around it.
  package let availability: [String]

  /// NativeBook removes the prefix wherever it occurs in the selector.
  var runtimeName: String { name.replacingAll(prefix, with: "") }
}

/// A class whose stories NativeBook finds through the Objective-C runtime.
struct ReflectedType: Equatable, Sendable {
  let name: String
  let exposesAllMembers: Bool
}

extension Outline {
  func functionStories(prefixes: [String]) -> [FoundStory] {
    declarations.compactMap { function in
      guard function.keyword == .func, let body = function.body else { return nil }
      let fullName = name(of: function)
      guard
        let prefix = prefixes.filter({ fullName.withoutPrefix($0)?.isEmpty == false }).max(by: { $0.count < $1.count })
      else { return nil }
      let type = parent(of: function)
      // A local function is a helper: nothing outside its block can show it.
      guard type?.isType ?? true, opener(around: function.keywordIndex) == type?.body else { return nil }
      var candidate = StoryCandidate(kind: .function, component: type.map(component(ofStoriesType:)))
      candidate.name = .literal(fullName.withoutPrefix(prefix) ?? fullName)
      candidate.owner = type.map(qualifiedName)
      candidate.function = describe(function, prefix: prefix)
      return FoundStory(
        candidate: candidate, tokens: function.range, selection: function.nameIndex,
        snippetOffsets: [innerOffsets(of: body)])
    }
  }

  func reflectedTypes() -> [ReflectedType] {
    declarations.filter { $0.keyword == .class && inheritedNames(of: $0).first == "DynamicComponentStories" }
      .map { ReflectedType(name: qualifiedName(of: $0), exposesAllMembers: has("objcMembers", $0)) }
  }

  /// `Tag` for `TagStories`, and for a type `Stories` inside `Tag`.
  func component(ofStoriesType type: Declaration) -> String {
    let names = qualifiedName(of: type).pieces(".")
    return (names.last == "Stories" ? names.dropLast().last : nil) ?? name(of: type).dropping("Stories")
  }

  private func describe(_ function: Declaration, prefix: String) -> StoryFunction {
    let scopes = [function] + ancestors(of: function)
    let parameters = parameterList(of: function).map { commaSeparated(contents(of: $0)) } ?? []
    let signature = span(function.nameIndex, function.body ?? 0)
    let says = { (word: StaticString, range: Range<Int>) in self.topLevel(range).contains { self.spells($0, word) } }
    let result = topLevel(signature).first { spells($0, "->") }.map { span($0 + 1, signature.upperBound) } ?? 0..<0
    let isNoView =
      kind(result.lowerBound) != .name || spells(result.upperBound - 1, "?")
      || result.count == 1
        && ["Void", "String", "Int", "Bool", "Any", "UIImage", "NSView"].contains(word(result.lowerBound))
    let extended = scopes[safe: 1].flatMap { $0.keyword == .extension ? name(of: $0) : nil }
    let obstacles: [(Bool, String)] = [
      (scopes.contains { has("private", $0) || has("fileprivate", $0) }, "it is private"),
      (parameters.contains { !says("=", $0) }, "it takes arguments"),
      (says("async", signature), "it is async"),
      (!says("->", signature), "it returns nothing"),
      (isNoView, "it returns no view"),
      (scopes.count > 1 && !isStatic(function), "it is an instance method; add `static`"),
      (
        extended != nil && declarations.contains { $0.keyword == .protocol && name(of: $0) == extended },
        "it extends a protocol"
      ),
      (scopes.contains { afterGenerics($0.nameIndex + 1) > $0.nameIndex + 1 }, "it is generic"),
      (scopes.dropFirst().contains { !$0.isType }, "its type is local to a function"),
    ]
    let isInObjectiveCExtension = scopes[safe: 1].map { $0.keyword == .extension && has("objc", $0) } ?? false
    return StoryFunction(
      name: name(of: function), prefix: prefix, isStatic: isStatic(function),
      isVisibleToObjectiveC: has("objc", function) || isInObjectiveCExtension, isThrowing: says("throws", signature),
      obstacle: obstacles.first(where: \.0)?.1, hasParameters: !parameters.isEmpty,
      availability: scopes.reversed().flatMap { scope in
        topLevel(scope.range.lowerBound..<scope.keywordIndex)
          .filter { spells($0, "available") && kind($0 + 1) == .leftParen }.map { source(of: contents(of: $0 + 1)) }
      })
  }
}
