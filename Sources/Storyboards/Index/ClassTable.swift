import Basics
import SourceModel

/// The workspace's classes as Interface Builder sees them: by runtime name too, and with their outlets and actions.
///
/// It reads only what it is asked about, so making one costs nothing.
final class ClassTable {
  let types: TypeTable
  private let sources: ControllerSources
  /// An answer may depend on who declares these.
  private(set) var askedMembers: Set<ClassMember> = []
  private var knownOwners: [ClassMember: Set<String>] = [:]

  init(_ sources: ControllerSources, types: TypeTable) {
    self.sources = sources
    self.types = types
  }

  /// The classes that a storyboard may mean by a name. Of several targets' namesakes, the closest.
  func declarations(of name: String, near path: WorkspacePath) -> [DeclaredType] {
    Array(allDeclarations(of: name).nearest(to: path, pathOf: \.path))
  }

  func declares(_ name: String) -> Bool { !allDeclarations(of: name).isEmpty }

  /// Where a class's name is.
  func selection(of type: DeclaredType) -> TextRange {
    let namesakes = classes(named: type.name.lastName, in: type.path)
    return namesakes.first { $0.type.slot == type.slot }?.facts.selection ?? .fileStart
  }

  /// The Swift names of a class and its superclasses, also where `name` is a runtime name.
  func lineage(of name: String, near path: WorkspacePath) -> [String] {
    let swiftName = declarations(of: name, near: path).first?.name.lastName ?? name
    return types.lineage(ofClassNamed: swiftName, near: path)
  }

  /// Where an outlet or an action is declared, in the class or in the nearest superclass that has it.
  func declaration(of member: ClassMember, in name: String, near path: WorkspacePath) -> StoryboardIndex.Place? {
    for owner in lineage(of: name, near: path) {
      let places = sources.filesByMember[member].flatMap { markedPlaces(of: member, ofOwner: owner, in: $0) }
      if let place = closest(places, to: path, pathOf: \.path).first { return place }
    }
    return nil
  }

  func anySubclass(of name: String, has member: ClassMember, near path: WorkspacePath) -> Bool {
    guard anyClassHas(member), let swiftName = lineage(of: name, near: path).first else { return false }
    return owners(of: member).contains { types.conforms($0, to: swiftName) }
  }

  func anyClassHas(_ member: ClassMember) -> Bool {
    askedMembers.insert(member)
    return !sources.filesByMember[member].isEmpty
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
    // This spares the search of every class that has a member of a common name.
    if named.contains(where: { isDeclared(member, withClass: $0, near: path) }) { return false }
    let classNames = named + named.compactMap { SystemClasses.superclasses[$0] } + SystemClasses.bases
    return member.providers.allSatisfy { owners(of: $0).isDisjoint(with: classNames) }
  }

  /// Whether the class has the member in its own file.
  private func isDeclared(_ member: ClassMember, withClass name: String, near path: WorkspacePath) -> Bool {
    askedMembers.insert(member)
    return declarations(of: name, near: path).contains { type in
      sources.files[type.path]?.members[name]?.contains(member) == true
    }
  }

  /// The own names of the types that have a member. Namesakes count as one, since an extension does not say which of
  /// them it extends. An extension of an alias adds to the class behind it.
  private func owners(of member: ClassMember) -> Set<String> {
    if let known = knownOwners[member] { return known }
    askedMembers.insert(member)
    var owners = Set<String>()
    for path in sources.filesByMember[member] {
      for (name, members) in sources.files[path]?.members ?? [:] where members.contains(member) {
        owners.formUnion(types.possibleMeanings(of: name))
      }
    }
    knownOwners[member] = owners
    return owners
  }

  private func markedPlaces(of member: ClassMember, ofOwner owner: String, in path: WorkspacePath)
    -> [StoryboardIndex.Place]
  {
    let markedMembers = sources.files[path]?.markedMembers ?? [:]
    return markedMembers.compactMap { name, ranges in
      guard let range = ranges[member], types.possibleMeanings(of: name).contains(owner) else { return nil }
      return StoryboardIndex.Place(path: path, range: range)
    }
  }

  /// One file may declare a name twice, as in the branches of an `#if`.
  private func classes(named name: String, in path: WorkspacePath) -> [(
    facts: ControllerFacts.Class, type: DeclaredType
  )] {
    let namesakes = sources.files[path]?.classes.filter { $0.name == name } ?? []
    // Both lists are in source order.
    return zip(namesakes, types.classes(named: name, in: path)).map { (facts: $0, type: $1) }
  }

  /// Those to which `@objc(…)` gives this name in place of their own.
  private func classes(renamedTo runtimeName: String, in path: WorkspacePath) -> [DeclaredType] {
    let renamed = sources.files[path]?.classes.filter { $0.runtimeName == runtimeName && $0.name != runtimeName } ?? []
    let namesakes = renamed.map(\.name).uniqued().flatMap { classes(named: $0, in: path) }
    return namesakes.filter { $0.facts.runtimeName == runtimeName }.map(\.type)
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
