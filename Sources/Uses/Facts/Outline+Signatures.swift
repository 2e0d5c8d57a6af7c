import Basics
import SwiftScan

// The types that a declaration's header names.
extension Outline {
  private static let plainSDKTypes: Set<Name> = [
    "String", "Int", "Double", "Bool", "Date", "URL", "Data", "View", "Text", "Image", "Color", "Font",
  ]
  private static let frameworkPrefixes = ["UI", "NS", "CG", "CA"]

  func signature(in range: Range<Int>, isResult: Bool) -> [SignatureName] {
    range.compactMap { index in
      guard isCapitalized(index), kind(index - 1) != .at, !spells(index, "Type") else { return nil }
      let name = hashedWord(index)
      return SignatureName(
        name: name, isQualified: kind(index - 1) == .dot && isCapitalized(index - 2), isResult: isResult,
        isPlainSDKType: isPlainSDKType(index))
    }
  }

  /// Its annotation, or else the type of a value that is no more than `Tag(…)` or `Tag.self`.
  func signature(ofPropertyNamedAt name: Int, end: Int) -> [SignatureName] {
    let rest = span(name + 1, end)
    let equals = topLevel(rest).first { spells($0, "=") } ?? end
    if kind(name + 1) == .colon { return signature(in: span(name + 2, equals), isResult: true) }
    var last = equals + 1
    while isCapitalized(last), kind(last + 1) == .dot, isCapitalized(last + 2) { last += 2 }
    let isWhole = kind(last + 1) == .leftParen ? after(last + 1) == end : spells(last + 2, "self") && last + 3 == end
    return isWhole && isCapitalized(last) ? signature(in: span(equals + 1, last + 1), isResult: true) : []
  }

  /// Each name, with the declarations that have it as a generic parameter.
  var genericParameters: [Name: [Range<Int>]] {
    var found: [Name: [Range<Int>]] = [:]
    for declaration in declarations where !declaration.isProperty {
      let clause = span(declaration.nameIndex + 2, afterGenerics(declaration.nameIndex + 1))
      for part in commaSeparated(clause) { found[hashedWord(part.lowerBound), default: []].append(declaration.range) }
    }
    return found
  }

  private func isPlainSDKType(_ index: Int) -> Bool {
    Self.plainSDKTypes.contains(hashedWord(index)) || name(index, startsWithAnyOf: Self.frameworkPrefixes)
  }
}
