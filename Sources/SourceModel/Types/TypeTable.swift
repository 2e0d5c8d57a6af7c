import Basics
import Incremental

/// The types of a workspace: where they are declared, what they inherit, and which of them are views.
///
/// It holds no positions, so it stays true across edits that only move code.
package final class TypeTable {
  private final class DeclaredShorthand: Located {
    let path: WorkspacePath
    let facts: TypeFacts.Shorthand

    init(_ facts: TypeFacts.Shorthand, path: WorkspacePath) {
      self.facts = facts
      self.path = path
    }
  }

  private let parts: Table<DeclaredType>
  private let shorthands: Table<DeclaredShorthand>
  private let shorthandsByKey: Lookup<String, DeclaredShorthand>
  private let lookups: TypeLookups
  private let inheritance: TypeInheritance
  private let resolver: TypeResolver
  private var testPaths: Set<WorkspacePath> = []

  package init(_ files: [WorkspacePath: TypeFacts], _ tracker: Tracker = Tracker()) {
    var declared: [DeclaredType] = []
    var declaredShorthands: [DeclaredShorthand] = []
    for (path, facts) in Array(files).sorted(byPath: { $0.key }) {
      let isInTests = facts.isTestCode(at: path)
      if isInTests { testPaths.insert(path) }
      declared += facts.parts.enumerated().map { DeclaredType($1, path: path, slot: $0, isInTests: isInTests) }
      declaredShorthands += facts.shorthands.map { DeclaredShorthand($0, path: path) }
    }
    parts = Table(tracker, items: declared)
    shorthands = Table(tracker, items: declaredShorthands)
    shorthandsByKey = shorthands.lookup { [$0.facts.key] }
    lookups = TypeLookups(parts)
    inheritance = TypeInheritance(lookups, tracker)
    resolver = TypeResolver(lookups, preferring: inheritance.isView)
  }

  /// Takes in what a file declares now. What it declared already stays the same object, and so disturbs no reader.
  func update(_ facts: TypeFacts?, at path: WorkspacePath) {
    let isInTests = facts?.isTestCode(at: path) == true
    if isInTests { testPaths.insert(path) } else { testPaths.remove(path) }
    parts.update(at: path) { old in
      (facts?.parts ?? []).enumerated().map { slot, part in
        if let same = old[safe: slot], same.part == part, same.isInTests == isInTests { return same }
        return DeclaredType(part, path: path, slot: slot, isInTests: isInTests)
      }
    }
    shorthands.update(at: path) { old in
      let new = facts?.shorthands ?? []
      return old.map(\.facts) == new ? old : new.map { DeclaredShorthand($0, path: path) }
    }
  }

  /// Without local types. Like every list of types here, it is sorted by path and then by position.
  package var all: [DeclaredType] { parts.all.filter(\.isNameable) }

  package func isTestCode(_ path: WorkspacePath) -> Bool { testPaths.contains(path) }

  // MARK: Names as Swift reads them

  /// The type that a name means in the file at `path`, by Swift's order of lookup. Of namesakes, the closest.
  package func resolve(_ name: TypeName, from path: WorkspacePath) -> DeclaredType? {
    resolver.resolve(name, from: path)
  }

  /// A type of this name at any depth. One at top level comes first.
  package func type(calledLike name: String, near path: WorkspacePath) -> DeclaredType? {
    resolver.type(calledLike: name, near: path)
  }

  /// The class or protocol that a type names after its colon.
  package func parent(named name: String, of type: DeclaredType) -> DeclaredType? {
    resolver.parent(named: name, of: type)
  }

  // MARK: Inheritance

  /// From its declaration and all its extensions.
  package func parents(of type: DeclaredType) -> [String] { inheritance.parents(of: type) }

  package func isView(_ type: DeclaredType) -> Bool { inheritance.isView(type) }

  /// The declarations, extensions and aliases that have this name after their colon or their `=`.
  package func heirs(of name: String) -> [DeclaredType] { lookups.heirsByParent[name] }

  // MARK: Aliases

  /// The type behind any number of aliases, with the types around it. A name that is no alias stands for itself.
  ///
  /// Nil where an alias has several meanings, as in the branches of an `#if`.
  package func unaliased(_ name: TypeName, from path: WorkspacePath) -> String? { resolver.unaliased(name, from: path) }

  package func hasAlias(named lastName: String) -> Bool { lookups.aliasesByLastName.contains(lastName) }

  /// A last name, and those of all that an alias of that name may stand for, in any scope or branch.
  package func possibleMeanings(of lastName: String) -> Set<String> {
    reachable(from: [lastName]) { lookups.aliasesByLastName[$0].flatMap(\.part.parents) }
  }

  // MARK: Bare names

  // A storyboard names a class from outside Swift, where scopes and access levels hide nothing.

  /// Every class of this name, at any depth.
  package func classes(named name: String) -> [DeclaredType] { lookups.classesByLastName[name] }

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
    while lineage.count < TypeResolver.longestLineage, let subclass = current, let written = subclass.firstParent {
      let parent = TypeName(written: written, scope: TypeResolver.scope(around: subclass.name))
      guard let superclass = unaliased(parent, from: subclass.path)?.lastName else { return lineage + [written] }
      lineage.append(superclass)
      current = closestClass(named: superclass, to: subclass.path)
    }
    return lineage
  }

  /// Whether some type called `name` is `ancestor` or inherits from it, in any number of steps.
  package func conforms(_ name: String, to ancestor: String) -> Bool {
    reachable(from: [name], by: inheritance.parents(ofAnyNamed:)).contains(ancestor)
  }

  package func anyTypeInherits(from name: String) -> Bool { heirs(of: name).contains { !$0.isNestedAlias } }

  private func closestClass(named name: String, to path: WorkspacePath) -> DeclaredType? {
    classes(named: name).nearest(to: path, pathOf: \.path).first
  }

  // MARK: Shorthands

  package func isShorthand(_ key: String) -> Bool { shorthandsByKey.contains(key) }

  /// The views, styles and modifiers that a shorthand stands for.
  package func types(behindShorthand key: String) -> [DeclaredType] {
    let types = shorthandsByKey[key].flatMap { shorthand in
      shorthand.facts.types.compactMap { resolve($0, from: shorthand.path) }
    }
    return types.filter { isView($0) && !$0.isInTests }.uniqued()
  }
}

extension TypeFacts {
  fileprivate func isTestCode(at path: WorkspacePath) -> Bool {
    importsTestFramework || path.text.includes("Tests/")
  }
}
