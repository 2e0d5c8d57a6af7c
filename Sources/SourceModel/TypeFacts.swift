import Basics
import SwiftScan

/// The types that one file declares, and the shorthands that it adds to views.
package struct TypeFacts: Sendable {
  /// A type, an alias or an extension.
  struct Part: Equatable, Sendable {
    /// With the types around it, such as `Cart.Row`.
    let name: String
    let keyword: Keyword
    let parents: [String]
    let isPrivate: Bool
  }

  /// `.primaryButton()` or `.buttonStyle(.primary)`, by which a modifier or a style is usually applied.
  struct Shorthand: Equatable, Sendable {
    /// As `Outline.shorthand(at:)` gives it.
    let key: String
    /// The types that it may stand for.
    let types: [TypeName]
  }

  struct Place: Sendable {
    let selection: TextRange
    /// The token that its doc comment precedes.
    let firstToken: Int
  }

  private(set) var parts: [Part] = []
  private(set) var shorthands: [Shorthand] = []
  package let importsTestFramework: Bool
  /// One for each of `parts`.
  private(set) var places: [Place] = []

  package init(_ outline: Outline, lines: LineMap) {
    importsTestFramework = !outline.importedModules.isDisjoint(with: ["XCTest", "Testing", "Quick"])
    for type in outline.declarations where type.isType || type.keyword == .typealias {
      // A type inside a function cannot be named anywhere else.
      guard outline.ancestors(of: type).allSatisfy(\.isType) else { continue }
      parts.append(
        Part(
          name: outline.qualifiedName(of: type), keyword: type.keyword, parents: outline.inheritedNames(of: type),
          isPrivate: outline.has("private", type) || outline.has("fileprivate", type)))
      let selection = lines.range(outline.offsets(of: type.nameIndex..<type.nameIndex + 1))
      places.append(Place(selection: selection, firstToken: type.range.lowerBound))
      if type.keyword == .extension { shorthands += outline.shorthands(in: type) }
    }
  }

  /// Whether the two differ in nothing but positions.
  package func declaresTheSame(as other: TypeFacts) -> Bool {
    parts == other.parts && shorthands == other.shorthands && importsTestFramework == other.importsTestFramework
  }
}

/// A type's name as code spells it.
package struct TypeName: Hashable, Sendable {
  /// `Row` or `Cart.Row`.
  package let written: String
  /// The type in which it stands, with the types around that. Empty at top level.
  package let scope: String
}

extension Outline {
  /// SwiftUI's own modifiers. A team's overload cannot be told from them without types.
  private static let systemModifiers: Set = [
    "padding", "frame", "font", "background", "overlay", "foregroundColor", "foregroundStyle", "tint", "cornerRadius",
    "border", "shadow", "opacity", "offset", "hidden", "disabled", "sheet", "alert", "toolbar", "onChange", "onAppear",
    "task", "environment", "animation", "accessibilityIdentifier", "accessibilityLabel", "navigationTitle", "modifier",
    "buttonStyle", "clipShape", "mask", "map",
  ]

  /// The names of `A.B.C` that end at token `index`, if that is a capitalised name.
  package func typeName(endingAt index: Int) -> TypeName? {
    guard isCapitalized(index), keyword(index) == .none else { return nil }
    let longestPath = 8
    var names = [word(index)]
    var start = index
    while kind(start - 1) == .dot, isCapitalized(start - 2), names.count < longestPath {
      start -= 2
      if !spells(start, "Self") { names.insert(word(start), at: 0) }
    }
    return TypeName(written: names.joined(separator: "."), scope: scope(at: index))
  }

  /// What identifies the member at `index` as a shorthand: `primaryButton`, or `buttonStyle.primary`.
  package func shorthand(at index: Int) -> String? {
    guard kind(index) == .name, !isCapitalized(index) else { return nil }
    if keyword(index - 1).introducesDeclaration { return declaredShorthand(at: index) }
    guard kind(index - 1) == .dot else { return nil }
    if kind(index - 2) == .leftParen, let modifier = name(index - 3), modifier.hasSuffix("Style") {
      return modifier + "." + word(index)
    }
    return kind(index + 1) == .leftParen || kind(index + 1) == .leftBrace ? word(index) : nil
  }

  private func declaredShorthand(at index: Int) -> String? {
    guard let type = enclosingType(at: index), type.keyword == .extension else { return nil }
    let extended = name(of: type)
    if extended.hasSuffix("Style") { return extended.firstLowercased + "." + word(index) }
    return keyword(index - 1) == .func && ["View", "Text", "Image"].contains(extended) ? word(index) : nil
  }

  fileprivate func shorthands(in type: Declaration) -> [TypeFacts.Shorthand] {
    guard let body = type.body, name(of: type).hasSuffix("Style") || ["View", "Text", "Image"].contains(name(of: type))
    else { return [] }
    // `extension ButtonStyle where Self == PrimaryButtonStyle` names the type once for all its members.
    let constraint = span(type.nameIndex + 1, body).compactMap(typeName(endingAt:))
    return members(of: type).compactMap { member in
      guard let key = declaredShorthand(at: member.nameIndex), !Self.systemModifiers.contains(key) else { return nil }
      let constructed = member.range.filter(isConstructed).compactMap(typeName(endingAt:))
      return TypeFacts.Shorthand(key: key, types: (constraint + constructed).uniqued())
    }
  }

  /// Whether the name at `index` is a type that is called there.
  package func isConstructed(_ index: Int) -> Bool {
    guard isCapitalized(index) else { return false }
    var next = afterGenerics(index + 1)
    if kind(next) == .dot, spells(next + 1, "init") { next += 2 }
    if kind(next) == .leftParen { return true }
    // A brace also follows a result type, and the type of a computed property.
    let isAnnotation = spells(index - 1, "->") || spells(index - 1, "some") || keyword(index - 3) == .var
    return kind(next) == .leftBrace && !isAnnotation
  }
}
