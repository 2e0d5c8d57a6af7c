import Basics
import SwiftScan

/// The macros at the top level of one file, which may declare classes that no source shows.
struct MacroUses: Equatable, Sendable {
  /// Attributes that start with a capital and declare no class.
  private static let plainAttributes: Set = [
    "MainActor", "IBDesignable", "UIApplicationMain", "NSApplicationMain", "Observable", "Model", "Suite", "Test",
  ]
  /// The compiler's directives, and the SDK's macros that declare no class.
  private static let plainPoundWords: Set = [
    "#if", "#elseif", "#else", "#endif", "#warning", "#error", "#sourceLocation", "#Preview", "#Playground",
  ]

  /// The names of the declarations that have a macro attached.
  let attachedTo: Set<String>
  let hasFreestanding: Bool

  init(_ outline: Outline) {
    let atTopLevel = outline.declarations.filter { $0.parent == nil }
    attachedTo = Set(atTopLevel.filter { Self.hasAttachedMacro($0, in: outline) }.map(outline.name(of:)))
    hasFreestanding = outline.topLevel(outline.all).contains { index in
      guard outline.kind(index) == .poundWord, outline.startsLine(index) else { return false }
      return !Self.plainPoundWords.contains(outline.word(index))
    }
  }

  private static func hasAttachedMacro(_ declaration: Declaration, in outline: Outline) -> Bool {
    outline.topLevel(declaration.range.lowerBound..<declaration.keywordIndex).contains { index in
      guard outline.kind(index - 1) == .at, outline.isCapitalized(index) else { return false }
      return !plainAttributes.contains(outline.word(index))
    }
  }
}
