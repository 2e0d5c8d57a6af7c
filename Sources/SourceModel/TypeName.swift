import Basics
import SwiftScan

/// A type's name as code spells it.
package struct TypeName: Hashable, Sendable {
  /// `Row` or `Cart.Row`.
  package let written: String
  /// The type in which it stands, with the types around that. Empty at top level.
  package let scope: String

  package init(written: String, scope: String) {
    self.written = written
    self.scope = scope
  }
}

extension Outline {
  /// More names than any real `A.B.C` has. It keeps a reader that tries every token linear.
  private static let longestTypeName = 8

  /// The names of `A.B.C` that end at token `index`, if that is a capitalised name.
  package func typeName(endingAt index: Int) -> TypeName? {
    guard isCapitalized(index), keyword(index) == .none else { return nil }
    var written = word(index)
    var nameCount = 1
    var start = index
    while kind(start - 1) == .dot, isCapitalized(start - 2), nameCount < Self.longestTypeName {
      start -= 2
      if spells(start, "Self") { continue }
      written = word(start) + "." + written
      nameCount += 1
    }
    return TypeName(written: written, scope: scope(at: index))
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
