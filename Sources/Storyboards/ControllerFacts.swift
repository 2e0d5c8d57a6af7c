import Basics
import SourceModel
import SwiftScan

/// What one Swift file has to do with storyboards.
package struct ControllerFacts: Sendable {
  /// A type or an extension.
  struct TypePart: Sendable {
    let name: String
    let keyword: Keyword
    /// The name that `@objc(…)` gives it.
    let runtimeName: String?
    let inherited: [String]
    /// Properties and selectors, as Objective-C spells them.
    let properties: Set<String>
    let selectors: Set<String>
    let selection: TextRange
  }

  var types: [TypePart] = []
  var constants: [String: Value] = [:]
  var uses: [StoryboardUse] = []

  package init(_ outline: Outline, lines: LineMap) {
    constants = outline.constants()
    uses = StoryboardUse.all(in: outline, lines: lines)
    for type in outline.declarations where type.isType {
      let isValueType = type.keyword == .struct || type.keyword == .enum
      let members = isValueType ? [] : outline.members(of: type).filter { !outline.isStatic($0) }
      types.append(
        TypePart(
          name: outline.name(of: type), keyword: type.keyword, runtimeName: outline.runtimeName(of: type),
          inherited: outline.inheritedNames(of: type),
          properties: Set(members.filter(\.isProperty).flatMap(outline.propertyNames)),
          selectors: Set(members.filter { $0.keyword == .func }.flatMap(outline.selectors)),
          selection: lines.range(outline.offsets(of: type.nameIndex..<type.nameIndex + 1))))
    }
  }
}

extension Outline {
  fileprivate func runtimeName(of declaration: Declaration) -> String? {
    topLevel(declaration.range.lowerBound..<declaration.keywordIndex).first {
      spells($0, "objc") && kind($0 + 1) == .leftParen
    }
    .map { source(of: contents(of: $0 + 1)).filter { !$0.isWhitespace } }
  }

  /// `var a: UILabel!, b: UILabel!` declares two.
  fileprivate func propertyNames(of property: Declaration) -> [String] {
    runtimeName(of: property).map { [$0] }
      ?? commaSeparated(span(property.nameIndex, property.range.upperBound)).compactMap { name($0.lowerBound) }
  }

  /// The compiler joins the first label with `With` unless a preposition does the job, which is not worked out here.
  fileprivate func selectors(of function: Declaration) -> [String] {
    if let name = runtimeName(of: function) { return [name] }
    let base = name(of: function)
    let labels = (parameterList(of: function).map { commaSeparated(contents(of: $0)) } ?? []).map {
      word($0.lowerBound)
    }
    guard let first = labels.first else { return [base] }
    let rest = ":" + labels.dropFirst().map { ($0 == "_" ? "" : $0) + ":" }.joined()
    let label = first.prefix(1).uppercased() + first.dropFirst()
    return first == "_" ? [base + rest] : [base + "With" + label + rest, base + label + rest]
  }
}
