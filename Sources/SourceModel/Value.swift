import Basics
import SwiftScan

/// An expression that names something, as far as one file shows it. `Constants` finishes the work across files.
package indirect enum Value: Equatable, Sendable {
  case text(String)
  /// A string with interpolation, of which only the text after the last one is known.
  case ending(String)
  /// `A.b`, seen from inside the type `scope`. An implicit member, `.b`, starts with an empty name.
  case path([String], scope: String)
  /// Parts with `/` between them.
  case joined([Value])
  case storyboard(name: Value, bundle: BundleKind, isMac: Bool)
  case null
  case unknown

  package enum BundleKind: Sendable {
    case main
    /// The bundle of the calling code, which may be any target's.
    case own
    case other
  }

  package var text: String? { if case .text(let text) = self { text } else { nil } }
}

extension Outline {
  /// The enclosing type with the types around it, or nothing at top level.
  package func scope(at index: Int) -> String { enclosingType(at: index).map(qualifiedName) ?? "" }

  /// Follows locals. Whatever only run time knows is unknown.
  package func value(of range: Range<Int>?, depth: Int = 0) -> Value {
    guard var range, depth < 8 else { return .unknown }
    if keyword(range.lowerBound) == .return { range = range.dropFirst() }
    while !range.isEmpty, spells(range.upperBound - 1, "!") || spells(range.upperBound - 1, "?") { range.removeLast() }
    guard !range.isEmpty, range.count < 96 else { return .unknown }
    if let parts = stringParts(range), case .text(let last)? = parts.last {
      return parts.count == 1 ? .text(last) : .ending(last)
    }
    if range.count == 1, spells(range.lowerBound, "nil") { return .null }
    let links = chain(in: range)
    guard let last = links.last, last.end == range.upperBound, kind(range.lowerBound) != .leftParen,
      !topLevel(range).contains(where: { kind($0) == .leftBracket })
    else { return .unknown }
    if !last.arguments.isEmpty { return constructed(by: last, in: range, depth: depth + 1) }
    guard links.allSatisfy({ $0.arguments.isEmpty && $0.closures.isEmpty }) else { return .unknown }
    let names = links.map { word($0.nameIndex) }.filter { $0 != "rawValue" }
    if kind(range.lowerBound) == .dot { return .path([""] + names, scope: scope(at: range.lowerBound)) }
    if let first = names.first, !isCapitalized(range.lowerBound), first != "self" {
      switch binding(of: first, at: range.lowerBound) {
      case .constant(let local): return names.count == 1 ? value(of: local, depth: depth + 1) : .unknown
      case .variable: return .unknown
      case nil: break
      }
    }
    return .path(names, scope: scope(at: range.lowerBound))
  }

  package enum Binding {
    case constant(Range<Int>)
    /// A parameter, a `var`, or a name that a pattern binds.
    case variable
  }

  /// What a name stands for if the function around `index` declares it.
  package func binding(of name: String, at index: Int) -> Binding? {
    guard let function = declarations(around: index).first, !function.isType else { return nil }
    let local = localValue(named: name, before: index).flatMap { function.range.contains($0.lowerBound) ? $0 : nil }
    let start = max(local?.upperBound ?? function.nameIndex + 1, index - 2048)
    let isRebound = span(start, index).contains { use in
      guard kind(use) == .name, kind(use - 1) != .dot, word(use) == name else { return false }
      if use < function.body ?? 0 { return kind(use + 1) == .colon }
      if keyword(use - 1) == .let || keyword(use - 1) == .var {
        let isUnwrapping = [.comma, .leftBrace].contains(kind(use + 1)) || keyword(use + 1) == .else
        return !isUnwrapping && !spells(use + 1, "=")
      }
      let isBeforeIn = span(use + 1, use + 8).prefix { kind($0) != .leftBrace && !startsLine($0) }.contains {
        keyword($0) == .in
      }
      return isBeforeIn || spells(use + 1, "=") && kind(use - 1) != .comma
    }
    guard !isRebound else { return .variable }
    guard let local else { return nil }
    let introducer = span(max(0, local.lowerBound - 16), local.lowerBound).last { [.let, .var].contains(keyword($0)) }
    return introducer.map(keyword) == .let ? .constant(local) : .variable
  }

  private func constructed(by call: Call, in range: Range<Int>, depth: Int) -> Value {
    let argument = { (label: String) in self.value(of: call[label], depth: depth) }
    let first = call.arguments[0]
    switch word(call.nameIndex) {
    case "UIStoryboard", "NSStoryboard":
      return .storyboard(
        name: argument("name"), bundle: bundle(call["bundle"]), isMac: spells(call.nameIndex, "NSStoryboard"))
    case "StylistIdentifier" where first.label == "token": return .joined([argument("path"), argument("token")])
    case "within" where call.nameIndex > range.lowerBound:
      return .joined([
        value(of: first.value, depth: depth), value(of: range.lowerBound..<call.nameIndex - 1, depth: depth),
      ])
    case "String" where first.label == "describing":
      guard let path = memberPath(first.value), path.count > 1, path.last == "self", !path.contains("Self") else {
        return .unknown
      }
      let type = path[path.count - 2]
      return isCapitalized(first.value.lowerBound) && isConcrete(type, at: range.lowerBound) ? .text(type) : .unknown
    case "Name", "SceneIdentifier", "Identifier", "StylistIdentifier", "ThemedStylistIdentifier", "Path", "init":
      let isPlain = call.arguments.count == 1 && [nil, "rawValue", "stringLiteral"].contains(first.label)
      return isPlain ? value(of: first.value, depth: depth) : .unknown
    default: return .unknown
    }
  }

  /// Whether no declaration around `index` has a generic parameter of this name.
  private func isConcrete(_ type: String, at index: Int) -> Bool {
    !declarations(around: index).contains { declaration in
      let generics = span(declaration.nameIndex + 1, afterGenerics(declaration.nameIndex + 1))
      return generics.contains { name($0) == type }
    }
  }

  private func bundle(_ argument: Range<Int>?) -> Value.BundleKind {
    switch argument.map({ source(of: $0).filter { !$0.isWhitespace } }) ?? "nil" {
    case "nil", ".main", "Bundle.main": .main
    case ".module", "Bundle.module", "Bundle(for:Self.self)", "Bundle(for:type(of:self))": .own
    default: .other
    }
  }
}
