import Basics
import SwiftScan

/// One way to make a value or to set it up, as a caller sees it.
package struct Signature: Hashable {
  /// Such as `init?`, `static func make` or `var isOn: Bool`.
  let head: String
  /// Nil for a property.
  package var parameters: [Parameter]?
  /// What follows the parameters.
  var tail = ""
  /// The `where` clauses and the `#if`s under which it exists.
  var provisos = ""

  package var text: String {
    head + (parameters.map { "(\($0.map(\.text).joined(separator: ", ")))" } ?? "") + tail + provisos
  }

  /// Without the parameters that have a default.
  var shortText: String {
    guard let parameters else { return head }
    let required = parameters.filter(\.isRequired).map(\.text)
    return head + "(" + (required + (required.count < parameters.count ? ["…"] : [])).joined(separator: ", ") + ")"
  }
}

extension [Signature] {
  /// Each once. One that exists under several provisos is listed without any.
  var merged: [Signature] {
    let bare = map { Signature(head: $0.head, parameters: $0.parameters, tail: $0.tail) }
    let variants = Dictionary(zip(bare, map { Set([$0]) })) { $0.union($1) }
    return bare.uniqued().map { variants[$0]?.count == 1 ? variants[$0]?.first ?? $0 : $0 }
  }
}

/// A declaration inside a type or an extension.
struct Member {
  /// The system calls such a member, or fills it in.
  private static let systemAttributes: Set = ["objc", "IBAction", "IBOutlet", "IBSegueAction"]

  let declaration: Declaration
  let outline: Outline

  var name: String { outline.name(of: declaration) }

  var access: Access { outline.access(of: declaration) }

  var isStatic: Bool { outline.isStatic(declaration) }

  var isInitializer: Bool { declaration.keyword == .`init` }

  var isConvenience: Bool { outline.has("convenience", declaration) }

  /// Whether new code in another file should use it.
  var isOffered: Bool {
    let isWithdrawn = ([declaration] + extensions).contains {
      outline.isUnavailable($0) || outline.deprecation(of: $0) != nil
    }
    return access.reachesOtherFiles && !isWithdrawn && parameters?.first?.type != "NSCoder"
  }

  /// Whether a caller sets up an object with it. What overrides the superclass is that one's to explain.
  var configuresObject: Bool {
    guard !isStatic, !outline.has("override", declaration) else { return false }
    let isForSystem = outline.attributes(of: declaration).contains { Self.systemAttributes.contains($0.name) }
    guard !isForSystem || outline.has("public", declaration) else { return false }
    return declaration.keyword == .func || isSettable
  }

  /// Whether it gives a value of the type that it belongs to.
  func makes(_ typeName: String) -> Bool {
    let header = outline.header(of: declaration)
    let mark = header.first { declaration.isProperty ? isTypeMark($0) : outline.spells($0, "->") }
    guard let mark else { return false }
    var result = mark + 1
    while outline.kind(result + 1) == .dot, outline.isCapitalized(result + 2) { result += 2 }
    return [typeName.lastName, "Self"].contains(outline.word(result))
  }

  var signature: Signature {
    if isInitializer {
      let isFailable = outline.source(of: declaration.keywordIndex + 1..<declaration.keywordIndex + 2).hasPrefix("?")
      return Signature(head: isFailable ? "init?" : "init", parameters: parameters, tail: effects, provisos: provisos)
    }
    let head = (isStatic ? "static " : "") + outline.word(declaration.keywordIndex) + " " + name
    guard declaration.isProperty else {
      return Signature(head: head, parameters: parameters, tail: effects, provisos: provisos)
    }
    return Signature(head: head, parameters: nil, tail: isStatic ? "" : typeAndValue)
  }

  /// As it stands after a dot.
  var dotted: Signature { Signature(head: "." + name, parameters: parameters) }

  /// As it is written, for a property.
  var propertyType: String? {
    guard declaration.isProperty, outline.kind(declaration.nameIndex + 1) == .colon else { return nil }
    let end = outline.header(of: declaration).first { outline.spells($0, "=") }
    return outline.compactSource(of: span(declaration.nameIndex + 2, end ?? endOfHeader))
  }

  private var parameters: [Parameter]? { outline.parameters(of: declaration) }

  private var endOfHeader: Int { outline.endOfBindings(of: declaration) }

  /// The one that it is in, if any.
  private var extensions: [Declaration] {
    [outline.parent(of: declaration)].compactMap { $0 }.filter { $0.keyword == .extension }
  }

  private var provisos: String {
    let clauses = (extensions + [declaration]).compactMap { holder -> String? in
      let start = outline.header(of: holder).first { outline.spells($0, "where") }
      return start.map { outline.compactSource(of: span($0 + 1, holder.body ?? holder.range.upperBound)) }
    }
    let shared = outline.parent(of: declaration).map { outline.conditions(at: $0.keywordIndex).count } ?? 0
    let conditions = outline.conditions(at: declaration.keywordIndex).dropFirst(shared)
    return (clauses.isEmpty ? "" : " where " + clauses.joined(separator: ", "))
      + (conditions.isEmpty ? "" : "  // #if " + conditions.joined(separator: " && "))
  }

  private var effects: String {
    let words = outline.header(of: declaration).prefix { !outline.spells($0, "->") }.map(outline.word)
    return words.filter { $0 == "async" || $0 == "throws" }.map { " " + $0 }.joined()
  }

  private var typeAndValue: String {
    propertyType.map { ": \($0)" } ?? " " + outline.compactSource(of: span(declaration.nameIndex + 1, endOfHeader))
  }

  private var isSettable: Bool {
    guard declaration.keyword == .var, !outline.has("lazy", declaration) else { return false }
    let modifiers = outline.topLevel(declaration.range.lowerBound..<declaration.keywordIndex)
    guard !modifiers.contains(where: { outline.spells($0 + 1, "set") }) else { return false }
    guard let body = declaration.body else { return true }
    return outline.topLevel(outline.contents(of: body)).contains {
      outline.spells($0, "set") || outline.spells($0, "didSet") || outline.spells($0, "willSet")
    }
  }

  private func isTypeMark(_ token: Int) -> Bool { outline.kind(token) == .colon || outline.spells(token, "=") }
}
