import Basics

/// Follows the constants of a workspace. It remembers its lookups, so it stays true only until one of those changes.
package final class Constants {
  private typealias Constant = ConstantTable.Constant

  /// Constants are followed this deep, which also ends a cycle.
  private static let depthLimit = 8
  /// Each part of a joined value is followed on its own, so joining uses the depth up faster.
  private static let depthOfJoining = 2
  /// Ends a cycle of superclasses, which half-typed code can have.
  private static let inheritanceLimit = 16

  private let table: ConstantTable
  /// Each qualified name that was looked up, with its constants in the order of their paths.
  private var found: [String: [Constant]] = [:]
  /// For each member that was looked up, the constants in extensions of aliases, by the type behind the alias.
  private var foundInAliases: [String: [String: [Constant]]] = [:]
  /// The types to which an implicit member such as `.pay` may belong.
  private let implicitOwners: [String]
  private let superclass: (String) -> String?
  /// Without it, no alias is followed.
  private let types: TypeTable?

  package init(
    _ table: ConstantTable, implicitOwners: [String], types: TypeTable? = nil,
    superclass: @escaping (String) -> String? = { _ in nil }
  ) {
    self.implicitOwners = implicitOwners
    self.superclass = superclass
    self.types = types
    self.table = table
  }

  /// Whether a value that was resolved may be another once a file has the constants `new` in place of `old`.
  package func isOutdated(byChangeFrom old: [String: Value], to new: [String: Value]) -> Bool {
    let names = Array(old.keys) + new.keys
    return names.contains { old[$0] != new[$0] && wasLookedUp($0) }
  }

  private func wasLookedUp(_ name: String) -> Bool {
    if found[name] != nil { return true }
    guard let (owner, member) = name.cut(atLast: ".") else { return false }
    return foundInAliases[member] != nil && mayBeAlias(owner)
  }

  /// A constant in an extension of an alias also belongs to the type behind it.
  private func constants(named name: String) -> [Constant] {
    if let known = found[name] { return known }
    var constants = table.constants(named: name)
    if let (owner, member) = name.cut(atLast: "."), let more = constantsInAliases(called: member)[owner] {
      constants = (constants + more).sorted(byPath: \.path)
    }
    found[name] = constants
    return constants
  }

  private func constantsInAliases(called member: String) -> [String: [Constant]] {
    guard types != nil else { return [:] }
    if let known = foundInAliases[member] { return known }
    var byType: [String: [Constant]] = [:]
    for alias in table.owners(of: member) where mayBeAlias(alias) {
      for constant in table.constants(named: "\(alias).\(member)") {
        guard let type = typeBehind(alias: alias, in: "", from: constant.path) else { continue }
        byType[type, default: []].append(constant)
      }
    }
    foundInAliases[member] = byType
    return byType
  }

  private func mayBeAlias(_ name: String) -> Bool { types?.hasAlias(named: name.lastName) ?? false }

  /// Nil for a name that is no alias, or whose meaning is in doubt.
  private func typeBehind(alias name: String, in scope: String, from path: WorkspacePath) -> String? {
    let type = types?.unaliased(TypeName(written: name, scope: scope), from: path)
    return type == name ? nil : type
  }

  /// `value` with each constant replaced. A path that names none stays a path.
  package func resolve(_ value: Value, at path: WorkspacePath, depth: Int = 0) -> Value {
    guard depth < Self.depthLimit else { return .unknown }
    switch value {
    case .path(let names, let scope):
      let candidates = nearestConstants(named: names, in: scope, from: path)
      guard let first = candidates.first else { return value }
      guard candidates.allSatisfy({ $0.value == first.value }) else { return .unknown }
      return resolve(first.value, at: first.path, depth: depth + 1)
    case .nameOfType(let type):
      guard let types else { return .text(type.written.lastName) }
      guard let name = types.unaliased(type, from: path) else { return .unknown }
      return .text(name.lastName)
    case .joined(let parts):
      return Self.join(parts.map { resolve($0, at: path, depth: depth + Self.depthOfJoining) })
    case .storyboard(let name, let bundle, let isMac):
      return .storyboard(name: resolve(name, at: path, depth: depth + 1), bundle: bundle, isMac: isMac)
    case .text, .ending, .null, .unknown:
      return value
    }
  }

  private static func join(_ resolved: [Value]) -> Value {
    let parts = resolved.filter { $0 != .null }
    let texts = parts.compactMap(\.text)
    if texts.count == parts.count { return .text(texts.joined(separator: "/")) }
    guard let last = parts.last?.text else { return .unknown }
    return .ending("/" + last)
  }

  /// The file's own constant of that name, else those of the nearest files.
  private func nearestConstants(named names: [String], in scope: String, from path: WorkspacePath) -> [Constant] {
    for name in qualifiedNames(for: names, in: scope) + unaliasedNames(for: names, in: scope, from: path) {
      let namesakes = constants(named: name)
      if !namesakes.isEmpty { return Array(namesakes.nearest(to: path, pathOf: \.path)) }
    }
    return []
  }

  /// What a path can mean if it starts with an alias, or stands in an extension of one.
  private func unaliasedNames(for names: [String], in scope: String, from path: WorkspacePath) -> [String] {
    if let first = names.first, let type = typeBehind(alias: first, in: scope, from: path) {
      return [([type] + names.dropFirst()).joined(separator: ".")]
    }
    guard let type = typeBehind(alias: scope, in: "", from: path) else { return [] }
    return qualifiedNames(for: names, in: type)
  }

  /// The qualified names that a path can mean, in Swift's order of lookup.
  private func qualifiedNames(for names: [String], in scope: String) -> [String] {
    let member = names.drop { ["self", "Self", Value.implicitOwner].contains($0) }.joined(separator: ".")
    if names.first == Value.implicitOwner { return implicitOwners.map { "\($0).\(member)" } }
    let enclosing = sequence(first: scope) { $0.cut(atLast: ".")?.before }.filter { !$0.isEmpty }
    let inherited = sequence(first: scope.lastName, next: superclass).prefix(Self.inheritanceLimit).dropFirst()
    let owners = enclosing + inherited
    return owners.map { "\($0).\(member)" } + [member]
  }
}
