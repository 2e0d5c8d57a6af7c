import Basics
import Incremental
import SourceModel

/// The workspace's classes as Interface Builder sees them: by runtime name too, and with their outlets and actions.
///
/// It reads only what it is asked about, so making one costs nothing.
final class ClassTable {
  /// The types whose extensions teams fill with names, so that `.main` can stand for one.
  private static let ownersOfImplicitMembers = [
    "String", "UIStoryboard", "NSStoryboard", "NSStoryboard.Name", "NSStoryboard.SceneIdentifier",
    "NSStoryboardSegue.Identifier",
  ]

  let types: TypeTable
  let sources: ControllerSources
  private(set) lazy var constants = Constants(
    sources.constants, implicitOwners: Self.ownersOfImplicitMembers, types: types,
    superclass: { [unowned self] in lineage(of: $0, near: .root).dropFirst().first })
  private let ownersByMember: Memo<ClassMember, Set<String>>

  init(of swiftFiles: Table<IndexedFile>, in tables: FileTables, types: TypeTable) {
    let facts = tables.facts(of: swiftFiles) { _, file in file.outline.map { ControllerFacts($0, lines: file.lines) } }
    sources = ControllerSources(facts)
    self.types = types
    ownersByMember = Memo(tables.tracker)
  }

  /// One that knows no Swift.
  convenience init(withoutCodeIn tables: FileTables) {
    let none = Table<IndexedFile>(tables.tracker, items: [])
    self.init(of: none, in: tables, types: TypeTable(tables.facts(of: none, TypeFacts.extract)))
  }

  /// The classes that a storyboard may mean by a name. Of several targets' namesakes, the closest.
  func declarations(of name: String, near path: WorkspacePath) -> [DeclaredType] {
    Array(allDeclarations(of: name).nearest(to: path, pathOf: \.path))
  }

  func declares(_ name: String) -> Bool { !allDeclarations(of: name).isEmpty }

  /// The Swift names of a class and its superclasses, also where `name` is a runtime name.
  func lineage(of name: String, near path: WorkspacePath) -> [String] {
    let swiftName = declarations(of: name, near: path).first?.name.lastName ?? name
    return types.lineage(ofClassNamed: swiftName, near: path)
  }

  /// Where an outlet or an action is declared, in the class or in the nearest superclass that has it.
  func declaration(of member: ClassMember, in name: String, near path: WorkspacePath) -> StoryboardIndex.Place? {
    for owner in lineage(of: name, near: path) {
      let places = sources.filesByMember[member].flatMap { markedPlaces(of: member, ofOwner: owner, in: $0.path) }
      if let place = places.nearest(to: path, pathOf: \.path).first { return place }
    }
    return nil
  }

  func anySubclass(of name: String, has member: ClassMember, near path: WorkspacePath) -> Bool {
    guard anyClassHas(member), let swiftName = lineage(of: name, near: path).first else { return false }
    return owners(of: member).contains { types.conforms($0, to: swiftName) }
  }

  func anyClassHas(_ member: ClassMember) -> Bool {
    sources.filesByMember.contains(member)
  }

  /// Whether nothing that the class inherits is out of sight.
  func knowsAllMembers(of name: String, near path: WorkspacePath) -> Bool {
    possibleLineages(of: name, near: path).allSatisfy(endsInKnownSystemClass)
  }

  /// True only if every superclass is known and none has the member.
  func lacks(_ member: ClassMember, in name: String, near path: WorkspacePath) -> Bool {
    if SystemClasses.mayHave(member) { return false }
    let lineages = possibleLineages(of: name, near: path)
    guard lineages.allSatisfy(endsInKnownSystemClass) else { return false }
    let named = lineages.flatMap { $0 }
    // This avoids searching every class that has a member of a common name.
    if named.contains(where: { isDeclared(member, withClass: $0, near: path) }) { return false }
    let classNames = named + named.compactMap { SystemClasses.superclasses[$0] } + SystemClasses.bases
    return member.providers.allSatisfy { owners(of: $0).isDisjoint(with: classNames) }
  }

  /// Whether the class has the member in its own file.
  private func isDeclared(_ member: ClassMember, withClass name: String, near path: WorkspacePath) -> Bool {
    declarations(of: name, near: path).contains { type in
      sources.members[type.path].first?.value[name]?.contains(member) == true
    }
  }

  /// The own names of the types that have a member. Namesakes count as one, since an extension does not say which of
  /// them it extends. An extension of an alias adds to the class behind it.
  private func owners(of member: ClassMember) -> Set<String> {
    ownersByMember.value(for: member) {
      let names = sources.filesByMember[member].flatMap { $0.value.filter { $0.value.contains(member) }.keys }
      return Set(names.flatMap(types.possibleMeanings))
    }
  }

  private func markedPlaces(of member: ClassMember, ofOwner owner: String, in path: WorkspacePath)
    -> [StoryboardIndex.Place]
  {
    let markedMembers = sources.files[path].first?.value.markedMembers ?? [:]
    return markedMembers.compactMap { name, ranges in
      guard let range = ranges[member], types.possibleMeanings(of: name).contains(owner) else { return nil }
      return StoryboardIndex.Place(path: path, range: range)
    }
  }

  /// Those to which `@objc(…)` gives this name in place of their own.
  private func classes(renamedTo runtimeName: String, in file: Row<[ControllerFacts.Class]>) -> [DeclaredType] {
    let names = file.value.filter { $0.isRenamed && $0.runtimeName == runtimeName }.map(\.name).uniqued()
    return names.flatMap { name in
      // One file may declare a name twice, as in the branches of an `#if`. Both lists are in source order.
      let namesakes = zip(file.value.filter { $0.name == name }, types.classes(named: name, in: file.path))
      return namesakes.filter { facts, _ in facts.runtimeName == runtimeName }.map { _, type in type }
    }
  }

  /// By path, and then by position.
  private func allDeclarations(of name: String) -> [DeclaredType] {
    let bySwiftName = types.classes(named: name)
    let renamed = sources.filesByRuntimeName[name].flatMap { classes(renamedTo: name, in: $0) }
    if renamed.isEmpty { return bySwiftName }
    return (bySwiftName + renamed).sorted { ($0.path, $0.slot) < ($1.path, $1.slot) }
  }

  /// One for each namesake that is equally close.
  private func possibleLineages(of name: String, near path: WorkspacePath) -> [[String]] {
    let namesakes = declarations(of: name, near: path)
    if namesakes.isEmpty { return [lineage(of: name, near: path)] }
    return namesakes.map { lineage(of: name, near: $0.path) }
  }

  private func endsInKnownSystemClass(_ lineage: [String]) -> Bool {
    guard let base = lineage.last else { return false }
    return SystemClasses.isKnown(base) && allDeclarations(of: base).isEmpty
  }
}
