import Basics
import SwiftScan

extension Outline {
  /// By qualified name: each constant, string enum case and one-line static helper whose value can be followed.
  package func constants() -> [String: Value] {
    var found: [String: Value] = [:]
    let add = { (name: String, value: Value) in found[name] = found[name] ?? value == value ? value : .unknown }
    for declaration in declarations {
      let owner = parent(of: declaration)
      guard owner?.isType ?? true else { continue }
      if declaration.keyword == .enum, inheritedNames(of: declaration).first == "String" {
        for (name, raw) in rawValues(of: declaration) { add("\(qualifiedName(of: declaration)).\(word(name))", raw) }
      }
      // A subclass can override anything else.
      let isFixed =
        declaration.keyword == .let || owner == nil || has("static", declaration) || has("private", declaration)
      let isComputed =
        declaration.body != nil && parameterList(of: declaration).map { contents(of: $0).isEmpty } ?? true
      guard isFixed,
        declaration.keyword == .let || isComputed && (declaration.keyword == .var || declaration.keyword == .func)
      else { continue }
      let value = value(of: code(of: declaration))
      if value != .unknown, value.text?.utf8.count ?? 0 <= 256 { add(qualifiedName(of: declaration), value) }
    }
    return found
  }

  /// The name's token and the raw value of each case of a string enum.
  package func rawValues(of type: Declaration) -> [(name: Int, value: Value)] {
    let cases = type.body.map { topLevel(contents(of: $0)).filter { keyword($0) == .case } } ?? []
    return cases.flatMap { commaSeparated(span($0 + 1, endOfStatement(from: $0))) }.map { element in
      let name = element.lowerBound
      return (name, element.count == 1 ? .text(word(name)) : value(of: span(name + 2, element.upperBound)))
    }
  }
}

/// The constants of a workspace.
package struct Constants {
  private var table: [String: [(path: String, value: Value)]] = [:]
  /// The types to which an implicit member such as `.pay` may belong.
  private let implicitOwners: [String]
  private let superclass: (String) -> String?

  package init(
    _ files: [String: [String: Value]], implicitOwners: [String],
    superclass: @escaping (String) -> String? = { _ in nil }
  ) {
    (self.implicitOwners, self.superclass) = (implicitOwners, superclass)
    for (path, constants) in files {
      for (name, value) in constants { table[name, default: []].append((path, value)) }
    }
  }

  /// `value` with each constant replaced. A path that names none stays a path.
  package func resolve(_ value: Value, at path: String, depth: Int = 0) -> Value {
    guard depth < 8 else { return .unknown }
    switch value {
    case .path(let names, let scope):
      guard let found = keys(for: names, in: scope).lazy.compactMap({ table[$0] }).first else { return value }
      let own = found.filter { $0.path == path }
      let near = own.isEmpty ? closest(found, to: path, pathOf: \.path) : own
      guard near.allSatisfy({ $0.value == near[0].value }) else { return .unknown }
      return resolve(near[0].value, at: near[0].path, depth: depth + 1)
    case .joined(let parts):
      let resolved = parts.map { resolve($0, at: path, depth: depth + 2) }.filter { $0 != .null }
      let texts = resolved.compactMap(\.text)
      if texts.count == resolved.count { return .text(texts.joined(separator: "/")) }
      return resolved.last?.text.map { .ending("/" + $0) } ?? .unknown
    case .storyboard(let name, let bundle, let isMac):
      return .storyboard(name: resolve(name, at: path, depth: depth + 1), bundle: bundle, isMac: isMac)
    default: return value
    }
  }

  /// The qualified names that a path can mean, in Swift's order of lookup.
  private func keys(for names: [String], in scope: String) -> [String] {
    let member = names.drop { ["self", "Self", ""].contains($0) }.joined(separator: ".")
    if names.first == "" { return implicitOwners.map { "\($0).\(member)" } }
    let enclosing = sequence(first: scope) { $0.cut(atLast: ".")?.before }.filter { !$0.isEmpty }
    let inherited = sequence(first: scope.lastName, next: superclass).prefix(16).dropFirst()
    return (enclosing + inherited).map { "\($0).\(member)" } + [member]
  }
}
