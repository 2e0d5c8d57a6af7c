import Basics
import SwiftScan

// Reads an expression as a `Value`.
extension Outline {
  /// Locals and initializers are followed this deep, which also ends a cycle.
  private static let valueDepthLimit = 8
  /// A longer expression does more than name something.
  private static let valueTokenLimit = 96

  /// The enclosing type with the types around it, or nothing at top level.
  package func scope(at index: Int) -> String { enclosingType(at: index).map(qualifiedName) ?? "" }

  /// Follows locals. Whatever only run time knows is unknown.
  package func value(of range: Range<Int>?, depth: Int = 0) -> Value {
    guard let range, depth < Self.valueDepthLimit else { return .unknown }
    let expression = bareExpression(in: range)
    guard !expression.isEmpty, expression.count < Self.valueTokenLimit else { return .unknown }
    if let parts = stringParts(expression), case .text(let last)? = parts.last {
      return parts.count == 1 ? .text(last) : .ending(last)
    }
    if isNilLiteral(expression) { return .null }

    let links = chain(in: expression)
    guard let last = links.last, last.end == expression.upperBound else { return .unknown }
    // A chain passes over a parenthesis at its start and over subscripts, which may give anything.
    let hasBrackets = topLevel(expression).contains { kind($0) == .leftBracket }
    guard kind(expression.lowerBound) != .leftParen, !hasBrackets else { return .unknown }
    if !last.arguments.isEmpty { return value(madeBy: last, in: expression, depth: depth + 1) }
    guard links.allSatisfy(\.takesNothing) else { return .unknown }
    return value(namedBy: links, at: expression.lowerBound, depth: depth)
  }

  /// Without `return` before it, and `!` or `?` after it.
  private func bareExpression(in range: Range<Int>) -> Range<Int> {
    var expression = keyword(range.lowerBound) == .return ? range.dropFirst() : range
    while let last = expression.last, spells(last, "!") || spells(last, "?") { expression.removeLast() }
    return expression
  }

  /// `a`, `A.b` or `.b`.
  private func value(namedBy links: [Call], at start: Int, depth: Int) -> Value {
    let names = links.map { word($0.nameIndex) }.filter { $0 != "rawValue" }
    if kind(start) == .dot { return .path([Value.implicitOwner] + names, scope: scope(at: start)) }
    if let first = names.first, !isCapitalized(start), first != "self", let local = binding(of: first, at: start) {
      guard case .constant(let initialValue) = local, names.count == 1 else { return .unknown }
      return value(of: initialValue, depth: depth + 1)
    }
    return .path(names, scope: scope(at: start))
  }

  /// The calls that are known to make a storyboard, a style identifier or a name.
  private func value(madeBy call: Call, in expression: Range<Int>, depth: Int) -> Value {
    guard let first = call.arguments.first else { return .unknown }
    switch word(call.nameIndex) {
    case "UIStoryboard", "NSStoryboard":
      return .storyboard(
        name: value(of: call["name"], depth: depth),
        bundle: bundleKind(call["bundle"]),
        isMac: spells(call.nameIndex, "NSStoryboard"))
    case "StylistIdentifier" where first.label == "token":
      return .joined([value(of: call["path"], depth: depth), value(of: call["token"], depth: depth)])
    case "within" where call.nameIndex > expression.lowerBound:
      let receiver = expression.lowerBound..<call.nameIndex - 1
      return .joined([value(of: first.value, depth: depth), value(of: receiver, depth: depth)])
    case "String" where first.label == "describing":
      return typeName(describing: first.value, at: expression.lowerBound)
    case "Name", "SceneIdentifier", "Identifier", "StylistIdentifier", "ThemedStylistIdentifier", "Path", "init":
      let onlyWraps = call.arguments.count == 1 && [nil, "rawValue", "stringLiteral"].contains(first.label)
      return onlyWraps ? value(of: first.value, depth: depth) : .unknown
    default:
      return .unknown
    }
  }

  /// `Cart` for `String(describing: Cart.self)`.
  private func typeName(describing argument: Range<Int>, at index: Int) -> Value {
    guard let names = memberPath(argument), names.last == "self", !names.contains("Self"),
      let type = names.dropLast().last, isCapitalized(argument.lowerBound), !isGenericParameter(type, at: index)
    else { return .unknown }
    return .nameOfType(TypeName(written: names.dropLast().joined(separator: "."), scope: scope(at: index)))
  }

  private func isGenericParameter(_ type: String, at index: Int) -> Bool {
    declarations(around: index).contains { declaration in
      let generics = span(declaration.nameIndex + 1, afterGenerics(declaration.nameIndex + 1))
      return generics.contains { name($0) == type }
    }
  }

  private func bundleKind(_ argument: Range<Int>?) -> Value.BundleKind {
    guard let argument else { return .main }
    switch source(of: argument).filter({ !$0.isWhitespace }) {
    case "nil", ".main", "Bundle.main": return .main
    case ".module", "Bundle.module", "Bundle(for:Self.self)", "Bundle(for:type(of:self))": return .own
    default: return .other
    }
  }

  package func isNilLiteral(_ range: Range<Int>) -> Bool { range.count == 1 && spells(range.lowerBound, "nil") }
}
