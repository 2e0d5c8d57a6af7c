import Basics
import SwiftScan

// A shorthand is a member by which a modifier or a style is applied: `.primaryButton()`, `.buttonStyle(.primary)`.
extension Outline {
  /// SwiftUI's own modifiers. A team's overload cannot be told from them without types.
  private static let systemModifiers: Set = [
    "padding", "frame", "font", "background", "overlay", "foregroundColor", "foregroundStyle", "tint", "cornerRadius",
    "border", "shadow", "opacity", "offset", "hidden", "disabled", "sheet", "alert", "toolbar", "onChange", "onAppear",
    "task", "environment", "animation", "accessibilityIdentifier", "accessibilityLabel", "navigationTitle", "modifier",
    "buttonStyle", "clipShape", "mask", "map",
  ]

  /// What identifies the member at `index` as a shorthand: `primaryButton`, or `buttonStyle.primary`.
  package func shorthand(at index: Int) -> String? {
    guard kind(index) == .name, !isCapitalized(index) else { return nil }
    if keyword(index - 1).introducesDeclaration { return declaredShorthand(at: index) }
    guard kind(index - 1) == .dot else { return nil }
    if kind(index - 2) == .leftParen, let modifier = name(index - 3), modifier.hasSuffix("Style") {
      return modifier + "." + word(index)
    }
    let isCalled = kind(index + 1) == .leftParen || kind(index + 1) == .leftBrace
    return isCalled ? word(index) : nil
  }

  /// The shorthands that an extension declares.
  func shorthands(in type: Declaration) -> [TypeFacts.Shorthand] {
    let extended = name(of: type)
    guard let body = type.body, extended.hasSuffix("Style") || Shorthands.modifiableTypes.contains(extended) else {
      return []
    }
    // `extension ButtonStyle where Self == PrimaryButtonStyle` names the type once for all its members.
    let constraint = span(type.nameIndex + 1, body).compactMap(typeName(endingAt:))
    return members(of: type).compactMap { member in
      guard let key = declaredShorthand(at: member.nameIndex), !Self.systemModifiers.contains(key) else { return nil }
      let constructed = member.range.filter(isConstructed).compactMap(typeName(endingAt:))
      return TypeFacts.Shorthand(key: key, types: (constraint + constructed).uniqued())
    }
  }

  private func declaredShorthand(at index: Int) -> String? {
    guard let type = enclosingType(at: index), type.keyword == .extension else { return nil }
    return Shorthands.key(of: word(index), isFunction: keyword(index - 1) == .func, extending: name(of: type))
  }
}

package enum Shorthands {
  /// The types whose extensions hold shorthands for modifiers.
  fileprivate static let modifiableTypes = ["View", "Text", "Image"]

  /// Nil if a member of this extension is no shorthand.
  package static func key(of member: String, isFunction: Bool, extending type: String) -> String? {
    if type.hasSuffix("Style") { return type.firstLowercased + "." + member }
    return isFunction && modifiableTypes.contains(type) ? member : nil
  }
}
