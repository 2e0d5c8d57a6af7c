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

extension StoryFunction {
  init(_ function: Declaration, prefix: String, in outline: Outline) {
    let reader = SignatureReader(function, in: outline)
    self.prefix = prefix
    name = outline.name(of: function)
    isStatic = outline.isStatic(function)
    isVisibleToObjectiveC = reader.isVisibleToObjectiveC
    isThrowing = reader.signatureHas("throws")
    obstacle = reader.obstacle
    hasParameters = !reader.parameters.isEmpty
    availability = reader.availability
  }
}

/// Reads a function up to its body, and the declarations around it.
private struct SignatureReader {
  /// Results that are plainly no view. Any other name may be one.
  private static let otherResults = ["Void", "String", "Int", "Bool", "Any", "UIImage", "NSView"]

  private let outline: Outline
  private let function: Declaration
  /// Innermost first.
  private let ancestors: [Declaration]
  /// From the name to the body.
  private let signature: Range<Int>
  let parameters: [Range<Int>]

  init(_ function: Declaration, in outline: Outline) {
    self.outline = outline
    self.function = function
    ancestors = outline.ancestors(of: function)
    signature = span(function.nameIndex, function.body ?? function.nameIndex)
    parameters = outline.parameterList(of: function).map { outline.commaSeparated(outline.contents(of: $0)) } ?? []
  }

  func signatureHas(_ word: StaticString) -> Bool { index(of: word, in: signature) != nil }

  var obstacle: String? {
    let scopes = [function] + ancestors
    if scopes.contains(where: isPrivate) { return "it is private" }
    if !parameters.allSatisfy(hasDefault) { return "it takes arguments" }
    if signatureHas("async") { return "it is async" }
    guard let arrow = index(of: "->", in: signature) else { return "it returns nothing" }
    if !mayBeView(span(arrow + 1, signature.upperBound)) { return "it returns no view" }
    if !ancestors.isEmpty, !outline.isStatic(function) { return "it is an instance method; add `static`" }
    if extendsProtocol { return "it extends a protocol" }
    if scopes.contains(where: isGeneric) { return "it is generic" }
    if !ancestors.allSatisfy(\.isType) { return "its type is local to a function" }
    return nil
  }

  var isVisibleToObjectiveC: Bool {
    if outline.has("objc", function) { return true }
    guard let enclosingExtension else { return false }
    return outline.has("objc", enclosingExtension)
  }

  /// The arguments of each `@available`, outermost first.
  var availability: [String] {
    var found: [String] = []
    for scope in ancestors.reversed() + [function] {
      for index in outline.topLevel(scope.range.lowerBound..<scope.keywordIndex) {
        guard outline.spells(index, "available"), outline.kind(index + 1) == .leftParen else { continue }
        found.append(outline.source(of: outline.contents(of: index + 1)))
      }
    }
    return found
  }

  private var enclosingExtension: Declaration? {
    guard let parent = ancestors.first, parent.keyword == .extension else { return nil }
    return parent
  }

  /// Only a protocol of the same file is known to be one.
  private var extendsProtocol: Bool {
    guard let enclosingExtension else { return false }
    let extended = outline.name(of: enclosingExtension)
    return outline.declarations.contains { $0.keyword == .protocol && outline.name(of: $0) == extended }
  }

  private func mayBeView(_ result: Range<Int>) -> Bool {
    guard outline.kind(result.lowerBound) == .name, !outline.spells(result.upperBound - 1, "?") else { return false }
    return result.count != 1 || !Self.otherResults.contains(outline.word(result.lowerBound))
  }

  private func isPrivate(_ declaration: Declaration) -> Bool {
    outline.has("private", declaration) || outline.has("fileprivate", declaration)
  }

  private func isGeneric(_ declaration: Declaration) -> Bool {
    let afterName = declaration.nameIndex + 1
    return outline.afterGenerics(afterName) > afterName
  }

  private func hasDefault(_ parameter: Range<Int>) -> Bool { index(of: "=", in: parameter) != nil }

  private func index(of word: StaticString, in range: Range<Int>) -> Int? {
    outline.topLevel(range).first { outline.spells($0, word) }
  }
}
