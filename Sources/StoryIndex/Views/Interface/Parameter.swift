import Basics
import SwiftScan

/// A parameter of a function, of an enum's case or of a memberwise initialiser.
package struct Parameter: Hashable {
  package let label: String?
  /// Empty for a property whose value gives it its type.
  package let type: String
  package var defaultValue: String?

  /// A variadic one may be left out too.
  var isRequired: Bool { defaultValue == nil && !type.hasSuffix("...") }

  var text: String {
    (label ?? "_") + (type.isEmpty ? "" : ": \(type)") + (defaultValue.map { " = \($0)" } ?? "")
  }
}

extension Outline {
  /// Of a function or an initialiser. Nil for any other declaration.
  func parameters(of declaration: Declaration) -> [Parameter]? {
    guard declaration.keyword == .func || declaration.keyword == .`init` else { return nil }
    guard let opener = header(of: declaration).first(where: { kind($0) == .leftParen }) else { return nil }
    return commaSeparated(contents(of: opener)).compactMap(parameter)
  }

  /// The tokens between a declaration's keyword and its body, without what brackets enclose.
  func header(of declaration: Declaration) -> [Int] {
    Array(topLevel(span(declaration.keywordIndex + 1, declaration.body ?? declaration.range.upperBound)))
  }

  /// Reads `@ViewBuilder label name: @escaping Type = default`.
  private func parameter(in tokens: Range<Int>) -> Parameter? {
    let parts = Array(topLevel(tokens))
    guard let colon = parts.first(where: { kind($0) == .colon }) else { return nil }
    let label = parts.first { $0 < colon && kind($0) == .name && kind($0 - 1) != .at && kind($0 - 1) != .dot }
    guard let label else { return nil }
    let equals = parts.first { spells($0, "=") }
    let type = compactSource(of: span(colon + 1, equals ?? tokens.upperBound)).replacingAll("@escaping ", with: "")
    return Parameter(
      label: spells(label, "_") ? nil : word(label), type: type.withoutPrefix("@autoclosure () -> ") ?? type,
      defaultValue: equals.map { compactSource(of: span($0 + 1, tokens.upperBound)) })
  }
}
