import Basics
import SourceModel
import SwiftScan

/// What one Swift file has to do with storyboards. What its types inherit is left to `TypeTable`.
package struct ControllerFacts: Sendable {
  /// The declaration of a class.
  struct Class: Sendable {
    let name: String
    /// The name that `@objc(…)` gives it.
    let runtimeName: String?
    /// Where its name is. A `TypeTable` outlives edits that only move code, and so cannot say.
    let selection: TextRange
  }

  /// In source order.
  private(set) var classes: [Class] = []
  /// By the type's own name, without the types around it: what its declaration and extensions in this file hold.
  private(set) var members: [String: Set<ClassMember>] = [:]
  let constants: [String: Value]
  let uses: [StoryboardUse]

  package init(_ outline: Outline, lines: LineMap) {
    constants = outline.constants()
    uses = StoryboardUse.all(in: outline, lines: lines)
    for type in outline.declarations where type.isType {
      // Objective-C cannot see value types.
      if type.keyword == .struct || type.keyword == .enum { continue }
      let name = outline.name(of: type)
      members[name, default: []].formUnion(outline.connectableMembers(of: type))
      if type.keyword == .class {
        let selection = lines.range(outline.offsets(of: type.nameIndex..<type.nameIndex + 1))
        classes.append(Class(name: name, runtimeName: outline.runtimeName(of: type), selection: selection))
      }
    }
  }
}

/// Something in a class that a storyboard can connect to, as Objective-C spells it.
enum ClassMember: Hashable, Sendable {
  case property(String)
  case selector(String)
}

extension Outline {
  fileprivate func runtimeName(of declaration: Declaration) -> String? {
    let attributes = topLevel(declaration.range.lowerBound..<declaration.keywordIndex)
    guard let objc = attributes.first(where: { spells($0, "objc") && kind($0 + 1) == .leftParen }) else { return nil }
    return source(of: contents(of: objc + 1)).filter { !$0.isWhitespace }
  }

  fileprivate func connectableMembers(of type: Declaration) -> [ClassMember] {
    var found: [ClassMember] = []
    for member in members(of: type) where !isStatic(member) {
      if member.isProperty {
        found += propertyNames(of: member).map(ClassMember.property)
      } else if member.keyword == .func {
        found += selectors(of: member).map(ClassMember.selector)
      }
    }
    return found
  }

  /// `var a: UILabel!, b: UILabel!` declares two.
  private func propertyNames(of property: Declaration) -> [String] {
    if let name = runtimeName(of: property) { return [name] }
    let bindings = commaSeparated(span(property.nameIndex, property.range.upperBound))
    return bindings.compactMap { name($0.lowerBound) }
  }

  /// The selectors that the compiler may give a function.
  private func selectors(of function: Declaration) -> [String] {
    if let name = runtimeName(of: function) { return [name] }
    let base = name(of: function)
    let labels = argumentLabels(of: function)
    guard let firstLabel = labels.first else { return [base] }
    var ending = ":"
    for label in labels.dropFirst() {
      ending += label == "_" ? ":" : label + ":"
    }
    if firstLabel == "_" { return [base + ending] }
    // The compiler adds `With` unless a preposition does the job, which is not worked out here.
    let capitalized = firstLabel.firstUppercased
    return ["\(base)With\(capitalized)\(ending)", "\(base)\(capitalized)\(ending)"]
  }

  private func argumentLabels(of function: Declaration) -> [String] {
    guard let list = parameterList(of: function) else { return [] }
    return commaSeparated(contents(of: list)).map { word($0.lowerBound) }
  }
}
