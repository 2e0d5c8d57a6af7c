import Basics
import SwiftScan

/// The types of a workspace: where they are declared, what they inherit, and which of them are views.
///
/// It holds no positions, so it stays true across edits that only move code.
package final class TypeTable {
  private struct DeclaredShorthand {
    let path: WorkspacePath
    let types: [TypeName]
  }

  /// Generated code can declare one name thousands of times. Comparing only the closest keeps a lookup cheap.
  private static let mostNamesakesCompared = 64
  /// Broken code can inherit in a circle. No real hierarchy comes near this depth.
  private static let longestLineage = 32

  /// Without local types. Like every list of types here, it is sorted by path and then by position.
  package private(set) var all: [DeclaredType] = []
  private var byName: [String: [DeclaredType]] = [:]
  private var byLastName: [String: [DeclaredType]] = [:]
  /// With local classes, which the Objective-C runtime can find by name.
  private var classesByLastName: [String: [DeclaredType]] = [:]
  /// What the declarations and extensions of each name inherit, also where the type itself is declared elsewhere.
  private var parentsByLastName: [String: [String]] = [:]
  /// The last names of what the aliases of each last name stand for.
  private var aliasTargets: [String: [String]] = [:]
  private lazy var inheritedNames = Set(parentsByLastName.values.joined())
  private var shorthands: [String: [DeclaredShorthand]] = [:]
  private var testPaths: Set<WorkspacePath> = []

  package init(_ files: [WorkspacePath: TypeFacts]) {
    let sorted = Array(files).sorted(byPath: { $0.key })
    for (path, facts) in sorted { addDeclarations(in: facts, at: path) }
    // An extension may come before the type that it extends.
    for (path, facts) in sorted { addExtensions(in: facts, at: path) }
    markViews()
  }

  // MARK: Names as Swift reads them

  /// The type that a name means in the file at `path`, by Swift's order of lookup. Of namesakes, the closest.
  package func resolve(_ name: TypeName, from path: WorkspacePath) -> DeclaredType? {
    // Most names are the SDK's, and end here.
    guard byLastName[name.written.lastName] != nil else { return nil }
    var scope = name.scope
    while !scope.isEmpty {
      if let nested = visible(among: byName[scope + "." + name.written], from: path) { return nested }
      scope = Self.scope(around: scope)
    }
    if let atTopLevel = visible(among: byName[name.written], from: path) { return atTopLevel }
    // The first name may also be a module's.
    guard let qualified = name.written.cut(atFirst: "."), qualified.before != "SwiftUI" else { return nil }
    return visible(among: byName[qualified.after], from: path)
  }

  /// A type of this name at any depth. One at top level comes first.
  package func type(calledLike name: String, near path: WorkspacePath) -> DeclaredType? {
    visible(among: byName[name], from: path) ?? visible(among: byLastName[name], from: path)
  }

  /// The class or protocol that a type names after its colon.
  package func parent(named name: String, of type: DeclaredType) -> DeclaredType? {
    let written = TypeName(written: name, scope: Self.scope(around: type.name))
    let found = resolve(written, from: type.path) ?? self.type(calledLike: name, near: type.path)
    return found === type ? nil : found
  }

  package func isTestCode(_ path: WorkspacePath) -> Bool { testPaths.contains(path) }

  /// A file's own type hides all others, and a test sees the app's types before those of other tests.
  private func visible(among namesakes: [DeclaredType]?, from path: WorkspacePath) -> DeclaredType? {
    guard var namesakes else { return nil }
    if let own = namesakes.inside(path, pathOf: \.path).first { return own }
    if namesakes.count > Self.mostNamesakesCompared {
      namesakes = Array(namesakes.nearest(to: path, pathOf: \.path).prefix(Self.mostNamesakesCompared))
    }
    let shared = namesakes.filter { !$0.isPrivate }
    let outsideTests = shared.filter { !$0.isInTests }
    let preferred = outsideTests.isEmpty ? shared : outsideTests
    let candidates = preferred.nearest(to: path, pathOf: \.path)
    return candidates.first(where: \.isView) ?? candidates.first
  }

  /// `Cart` for `Cart.Row`, and empty at top level.
  private static func scope(around name: String) -> String { name.cut(atLast: ".")?.before ?? "" }

  // MARK: Aliases

  /// The type behind any number of aliases, with the types around it. A name that is no alias stands for itself.
  ///
  /// Nil where an alias has several meanings, as in the branches of an `#if`.
  package func unaliased(_ name: TypeName, from path: WorkspacePath) -> String? {
    guard hasAlias(named: name.written.lastName), var alias = resolve(name, from: path), alias.keyword == .typealias
    else { return name.written }
    for _ in 0..<Self.longestLineage {
      guard let target = onlyTarget(of: alias) else { return nil }
      guard let next = parent(named: target, of: alias) else { return target }
      guard next.keyword == .typealias else { return next.name }
      alias = next
    }
    return nil
  }

  package func hasAlias(named lastName: String) -> Bool { aliasTargets[lastName] != nil }

  /// A last name, and those of all that an alias of that name may stand for, in any scope or branch.
  package func possibleMeanings(of lastName: String) -> Set<String> { Self.reachable(from: lastName, by: aliasTargets) }

  /// Each platform's version of an alias may have a file of its own, so the whole folder has to agree.
  private func onlyTarget(of alias: DeclaredType) -> String? {
    let versions = byName[alias.name, default: []].inside(alias.path.parentFolder, pathOf: \.path)
    let agree = versions.prefix(Self.mostNamesakesCompared).allSatisfy {
      $0.keyword == .typealias && $0.firstParent == alias.firstParent
    }
    return agree ? alias.firstParent : nil
  }

  // MARK: Bare names
  // A storyboard names a class from outside Swift, where scopes and access levels hide nothing.

  /// Every class of this name, at any depth.
  package func classes(named name: String) -> [DeclaredType] { classesByLastName[name, default: []] }

  package func classes(named name: String, in file: WorkspacePath) -> [DeclaredType] {
    Array(classes(named: name).inside(file, pathOf: \.path))
  }

  /// The names of a class and its superclasses, each taken as the namesake closest to the one before.
  ///
  /// The last is not a class of the workspace, unless it inherits nothing. It is an alias only if that has several
  /// meanings.
  package func lineage(ofClassNamed name: String, near path: WorkspacePath) -> [String] {
    var lineage = [name]
    var current = closestClass(named: name, to: path)
    while lineage.count < Self.longestLineage, let subclass = current, let written = subclass.firstParent {
      let parent = TypeName(written: written, scope: Self.scope(around: subclass.name))
      guard let superclass = unaliased(parent, from: subclass.path)?.lastName else { return lineage + [written] }
      lineage.append(superclass)
      current = closestClass(named: superclass, to: subclass.path)
    }
    return lineage
  }

  /// Whether some type called `name` is `ancestor` or inherits from it, in any number of steps.
  package func conforms(_ name: String, to ancestor: String) -> Bool {
    Self.reachable(from: name, by: parentsByLastName).contains(ancestor)
  }

  /// With `start` itself.
  private static func reachable(from start: String, by steps: [String: [String]]) -> Set<String> {
    var seen: Set = [start]
    var pending = [start]
    while let name = pending.popLast() {
      for next in steps[name, default: []] where seen.insert(next).inserted { pending.append(next) }
    }
    return seen
  }

  package func anyTypeInherits(from name: String) -> Bool { inheritedNames.contains(name) }

  private func closestClass(named name: String, to path: WorkspacePath) -> DeclaredType? {
    closest(classes(named: name), to: path, pathOf: \.path).first
  }

  // MARK: Shorthands

  package func isShorthand(_ key: String) -> Bool { shorthands[key] != nil }

  /// The views, styles and modifiers that a shorthand stands for.
  package func types(behindShorthand key: String) -> [DeclaredType] {
    var types: [DeclaredType] = []
    for shorthand in shorthands[key, default: []] {
      types += shorthand.types.compactMap { resolve($0, from: shorthand.path) }
    }
    return types.filter { $0.isView && !$0.isInTests }.uniqued()
  }

  // MARK: Building

  private func addDeclarations(in facts: TypeFacts, at path: WorkspacePath) {
    let isInTests = facts.importsTestFramework || path.parentFolder.names.contains { $0.hasSuffix("Tests") }
    if isInTests { testPaths.insert(path) }
    for (slot, part) in facts.parts.enumerated() {
      let lastName = part.name.lastName
      if part.keyword == .typealias { aliasTargets[lastName, default: []] += part.parents }
      // An alias inside a type has a name such as `Element`, which says nothing of its namesakes.
      let isNestedAlias = part.keyword == .typealias && part.name != lastName
      if !isNestedAlias && !part.parents.isEmpty {
        parentsByLastName[lastName, default: []] += part.parents
      }
      if part.keyword == .extension { continue }
      let type = DeclaredType(part, path: path, slot: slot, isInTests: isInTests)
      if part.keyword == .class { classesByLastName[lastName, default: []].append(type) }
      if part.isLocal { continue }
      all.append(type)
      byName[part.name, default: []].append(type)
      byLastName[lastName, default: []].append(type)
    }
    for shorthand in facts.shorthands {
      shorthands[shorthand.key, default: []].append(DeclaredShorthand(path: path, types: shorthand.types))
    }
  }

  private func addExtensions(in facts: TypeFacts, at path: WorkspacePath) {
    for part in facts.parts where part.keyword == .extension && !part.isLocal && !part.parents.isEmpty {
      let written = TypeName(written: part.name, scope: "")
      resolve(written, from: path)?.parents += part.parents
      guard let behindAlias = unaliased(written, from: path), behindAlias != part.name else { continue }
      resolve(TypeName(written: behindAlias, scope: ""), from: path)?.parents += part.parents
      parentsByLastName[behindAlias.lastName, default: []] += part.parents
    }
  }

  /// Starts from the types that inherit from a framework's view, and goes down to their heirs.
  private func markViews() {
    var heirs: [DeclaredType: [DeclaredType]] = [:]
    var pending: [DeclaredType] = []
    for type in all {
      for name in type.parents {
        if FrameworkViews.isProtocol(name) {
          pending.append(type)
        } else if let parent = parent(named: name, of: type) {
          heirs[parent, default: []].append(type)
        } else if FrameworkViews.isClass(name) {
          pending.append(type)
        }
      }
    }
    while let type = pending.popLast() {
      guard !type.isView else { continue }
      type.isView = true
      pending += heirs[type, default: []]
    }
  }
}
