import Basics
import Incremental

/// Follows the constants of a workspace.
package final class Constants {
  /// The constants of one file, by qualified name.
  package typealias File = Row<[String: Value]>

  private struct Constant {
    let path: WorkspacePath
    let value: Value
  }

  /// Constants are followed this deep, which also ends a cycle.
  private static let depthLimit = 8
  /// Each part of a joined value is followed on its own, so joining uses the depth up faster.
  private static let depthOfJoining = 2
  /// Ends a cycle of superclasses, which half-typed code can have.
  private static let inheritanceLimit = 16

  private let filesByName: Lookup<String, File>
  private let filesByMember: Lookup<String, File>
  /// For each member, the constants in extensions of aliases, by the type behind the alias.
  private let inAliases: Memo<String, [String: [Constant]]>
  private let byName: Memo<String, [Constant]>
  /// The types to which an implicit member such as `.pay` may belong.
  private let implicitOwners: [String]
  private let superclass: (String) -> String?
  /// Without it, no alias is followed.
  private let types: TypeTable?

  package init(
    _ files: Table<File>, implicitOwners: [String], types: TypeTable? = nil,
    superclass: @escaping (String) -> String? = { _ in nil }
  ) {
    self.implicitOwners = implicitOwners
    self.superclass = superclass
    self.types = types
    filesByName = files.lookup { Array($0.value.keys) }
    filesByMember = files.lookup { $0.value.keys.map(\.lastName) }
    inAliases = Memo(files.tracker)
    byName = Memo(files.tracker)
  }

  /// In the order of their paths. A constant in an extension of an alias also belongs to the type behind it.
  private func constants(named name: String) -> [Constant] {
    byName.value(for: name) {
      let own = filesByName[name].compactMap { file in file.value[name].map { Constant(path: file.path, value: $0) } }
      guard let (owner, member) = name.cut(atLast: "."), let more = constantsInAliases(called: member)[owner] else {
        return own
      }
      return (own + more).sorted(byPath: \.path)
    }
  }

  private func constantsInAliases(called member: String) -> [String: [Constant]] {
    guard types != nil else { return [:] }
    return inAliases.value(for: member) {
      var byType: [String: [Constant]] = [:]
      for file in filesByMember[member] {
        for (name, value) in file.value {
          guard let alias = name.withoutSuffix("." + member), mayBeAlias(alias) else { continue }
          guard let type = typeBehind(alias: alias, in: "", from: file.path) else { continue }
          byType[type, default: []].append(Constant(path: file.path, value: value))
        }
      }
      return byType
    }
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
