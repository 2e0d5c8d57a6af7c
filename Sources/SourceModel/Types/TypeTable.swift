import Basics
import Incremental
import SwiftScan

/// The types of a workspace: where they are declared, what they inherit, and which of them are views.
///
/// An edit that only moves code invalidates nothing but what has asked for a position.
package final class TypeTable {
  private let files: Table<FileFacts<TypeFacts>>
  private let parts: Table<DeclaredType>
  private let testFiles: Table<Row<Bool>>
  private let shorthands: Table<Row<TypeFacts.Shorthand>>
  private let shorthandsByKey: Lookup<String, Row<TypeFacts.Shorthand>>
  private let factoriesByName: Lookup<String, Row<TypeFacts.Factory>>
  private let lookups: TypeLookups
  private let inheritance: TypeInheritance
  private let resolver: TypeResolver
  private lazy var allExtensionsByName = parts.lookup { $0.keyword == .extension ? [$0.name] : [] }

  package convenience init(_ tables: FileTables) { self.init(tables.facts(of: tables[.swift], TypeFacts.extract)) }

  package init(_ files: Table<FileFacts<TypeFacts>>) {
    self.files = files
    parts = files.flatMap { file in
      let isInTests = file.isTestCode
      return file.value.parts.enumerated().map { DeclaredType($1, path: file.path, slot: $0, isInTests: isInTests) }
    }
    testFiles = files.project { $0.isTestCode ? true : nil }
    shorthands = files.flatMap { file in file.value.shorthands.map { Row($0, at: file.path) } }
    shorthandsByKey = shorthands.lookup { [$0.value.key] }
    factoriesByName = files.flatMap { file in file.value.factories.map { Row($0, at: file.path) } }.lookup {
      [$0.value.name]
    }
    lookups = TypeLookups(parts)
    inheritance = TypeInheritance(lookups, files.tracker)
    resolver = TypeResolver(lookups, preferring: inheritance.isView)
  }

  /// Builds the lookups that any hover needs.
  package func prepare() {
    lookups.byName.fill()
    lookups.extensionsByLastName.fill()
    shorthandsByKey.fill()
  }

  /// Without local types. Like every list of types here, it is sorted by path and then by position.
  package var all: [DeclaredType] { parts.all.filter(\.isNameable) }

  package func isTestCode(_ path: WorkspacePath) -> Bool { !testFiles[path].isEmpty }

  // MARK: Positions

  /// Where its name is.
  package func selection(of type: DeclaredType) -> TextRange { place(of: type)?.selection ?? .fileStart }

  package func documentation(of type: DeclaredType, in text: TokenizedText) -> String? {
    guard let token = place(of: type)?.firstToken, token < text.tokens.count else { return nil }
    return text.documentation(before: token)
  }

  /// Nil if the file no longer declares it there.
  package func declaration(of type: DeclaredType, in outline: Outline) -> Declaration? {
    guard let token = place(of: type)?.firstToken else { return nil }
    let found = outline.declarations[safe: outline.declarations.partitionPoint { $0.range.lowerBound >= token }]
    return found.flatMap { $0.keyword == type.keyword && outline.qualifiedName(of: $0) == type.name ? $0 : nil }
  }

  private func place(of type: DeclaredType) -> TypeFacts.Place? {
    files[type.path].first?.value.places[safe: type.slot]
  }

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

  /// What the functions of this name are declared to return, of those that are global or in a type that passes.
  package func results(ofFunction name: String, where isOwner: (String) -> Bool) -> [DeclaredType] {
    let fitting = factoriesByName[name].filter {
      $0.value.result.scope.isEmpty || isOwner($0.value.result.scope.lastName)
    }
    return fitting.compactMap { resolve($0.value.result, from: $0.path) }
  }

  /// The files outside the tests that extend a type.
  package func filesExtending(_ type: DeclaredType) -> [WorkspacePath] {
    let extensions = allExtensionsByName[type.name].filter { !$0.isInTests }
    return extensions.filter { resolve(TypeName(written: $0.name, scope: ""), from: $0.path) == type }.map(\.path)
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

  /// Those that stand for this type alone, each with its file.
  package func shorthands(for type: DeclaredType) -> [(key: String, path: WorkspacePath)] {
    let naming = shorthands.all.filter { $0.value.types.contains { $0.written.lastName == type.lastName } }
    return naming.filter { types(behindShorthand: $0.value.key) == [type] }.map { ($0.value.key, $0.path) }
  }

  /// The views, styles and modifiers that a shorthand stands for.
  package func types(behindShorthand key: String) -> [DeclaredType] {
    let types = shorthandsByKey[key].flatMap { shorthand in
      shorthand.value.types.compactMap { resolve($0, from: shorthand.path) }
    }
    return types.filter { isView($0) && !$0.isInTests }.uniqued()
  }
}

extension FileFacts<TypeFacts> {
  fileprivate var isTestCode: Bool { value.importsTestFramework || path.text.includes("Tests/") }
}
