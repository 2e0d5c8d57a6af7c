import Basics
import SourceModel
import SwiftScan

/// What one Swift file has to do with storyboards. What its types inherit is left to `TypeTable`.
package struct ControllerFacts: Sendable {
  /// The declaration of a class.
  struct Class: Equatable, Sendable {
    let name: String
    /// The name that `@objc(…)` gives it.
    let runtimeName: String?

    var isRenamed: Bool { runtimeName != nil && runtimeName != name }
  }

  /// In source order.
  private(set) var classes: [Class] = []
  /// By the type's own name, without the types around it: what its declaration and extensions in this file hold.
  private(set) var members: [String: Set<ClassMember>] = [:]
  /// Of those, where the ones are that are marked for Interface Builder or Objective-C.
  private(set) var markedMembers: [String: [ClassMember: TextRange]] = [:]
  let macros: MacroUses
  let constants: [String: Value]
  let uses: [StoryboardUse]

  package init(_ outline: Outline, lines: LineMap) {
    macros = MacroUses(outline)
    constants = outline.constants()
    uses = StoryboardUse.all(in: outline, lines: lines)
    for type in outline.declarations where type.isType {
      // Objective-C cannot see value types.
      if type.keyword == .struct || type.keyword == .enum { continue }
      let name = outline.name(of: type)
      for member in outline.members(of: type) where !outline.isStatic(member) {
        add(member, toTypeNamed: name, in: outline, lines: lines)
      }
      if type.keyword == .class {
        classes.append(Class(name: name, runtimeName: outline.runtimeName(of: type)))
      }
    }
  }

  private mutating func add(_ declaration: Declaration, toTypeNamed type: String, in outline: Outline, lines: LineMap) {
    let isMarked = outline.isMarkedForConnections(declaration)
    for (member, token) in outline.connectableMembers(declaredBy: declaration) {
      members[type, default: []].insert(member)
      if isMarked { markedMembers[type, default: [:]][member] = lines.range(outline.offsets(of: token..<token + 1)) }
    }
  }
}

/// Something in a class that a storyboard can connect to, as Objective-C spells it.
package enum ClassMember: Hashable, Sendable {
  case property(String)
  case selector(String)

  /// The members of which any one will do. An outlet is set by key-value coding, which tries several.
  var providers: [ClassMember] {
    guard case .property(let name) = self else { return [self] }
    let setters = ["set\(name.firstUppercased):", "setValue:forKey:", "setValue:forUndefinedKey:"]
    return [self, .property("_" + name)] + setters.map(ClassMember.selector)
  }
}

extension Outline {
  fileprivate func runtimeName(of declaration: Declaration) -> String? {
    let attributes = topLevel(declaration.range.lowerBound..<declaration.keywordIndex)
    guard let objc = attributes.first(where: { spells($0, "objc") && kind($0 + 1) == .leftParen }) else { return nil }
    return source(of: contents(of: objc + 1)).filter { !$0.isWhitespace }
  }

  fileprivate func isMarkedForConnections(_ member: Declaration) -> Bool {
    topLevel(member.range.lowerBound..<member.keywordIndex).contains {
      name($0, startsWith: "IB") || spells($0, "objc")
    }
  }

  /// Each with the token of its name.
  fileprivate func connectableMembers(declaredBy member: Declaration) -> [(member: ClassMember, token: Int)] {
    if member.keyword == .func { return selectors(of: member).map { (.selector($0), member.nameIndex) } }
    guard member.isProperty else { return [] }
    if let name = runtimeName(of: member) { return [(.property(name), member.nameIndex)] }
    return bindings(of: member).map { (.property(word($0.nameIndex)), $0.nameIndex) }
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
