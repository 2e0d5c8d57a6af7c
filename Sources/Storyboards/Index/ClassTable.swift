import Basics
import SourceModel

/// The workspace's classes as Interface Builder sees them: by runtime name too, and with their outlets and actions.
struct ClassTable {
  private struct MemberSource {
    let path: WorkspacePath
    let ranges: [ClassMember: TextRange]
  }

  let types: TypeTable
  private var selections: [DeclaredType: TextRange] = [:]
  /// The classes to which `@objc(…)` gives another name.
  private var byRuntimeName: [String: [DeclaredType]] = [:]
  /// By a type's own name. Namesakes share an entry, since an extension does not say which of them it extends.
  private var members: [String: Set<ClassMember>] = [:]
  private var membersOfAnyClass: Set<ClassMember> = []
  /// By a type's own name, the files that declare its marked members.
  private var memberSources: [String: [MemberSource]] = [:]

  init(_ sources: [StoryboardIndex.Source], types: TypeTable) {
    self.types = types
    for source in sources {
      addClasses(of: source)
      addMembers(of: source)
    }
  }

  /// The classes that a storyboard may mean by a name. Of several targets' namesakes, the closest.
  func declarations(of name: String, near path: WorkspacePath) -> [DeclaredType] {
    closest(allDeclarations(of: name), to: path, pathOf: \.path)
  }

  func declares(_ name: String) -> Bool { !allDeclarations(of: name).isEmpty }

  /// Where a class's name is.
  func selection(of type: DeclaredType) -> TextRange { selections[type] ?? .fileStart }

  /// The Swift names of a class and its superclasses, also where `name` is a runtime name.
  func lineage(of name: String, near path: WorkspacePath) -> [String] {
    let swiftName = declarations(of: name, near: path).first?.name.lastName ?? name
    return types.lineage(ofClassNamed: swiftName, near: path)
  }

  /// Where an outlet or an action is declared, in the class or in the nearest superclass that has it.
  func declaration(of member: ClassMember, in name: String, near path: WorkspacePath) -> StoryboardIndex.Place? {
    for owner in lineage(of: name, near: path) {
      let declaring = memberSources[owner, default: []].filter { $0.ranges[member] != nil }
      guard let source = closest(declaring, to: path, pathOf: \.path).first, let range = source.ranges[member] else {
        continue
      }
      return StoryboardIndex.Place(path: source.path, range: range)
    }
    return nil
  }

  func anySubclass(of name: String, has member: ClassMember, near path: WorkspacePath) -> Bool {
    guard anyClassHas(member), let swiftName = lineage(of: name, near: path).first else { return false }
    return members.contains { owner, own in own.contains(member) && types.conforms(owner, to: swiftName) }
  }

  func anyClassHas(_ member: ClassMember) -> Bool { membersOfAnyClass.contains(member) }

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
    let owners = named + named.compactMap { SystemClasses.superclasses[$0] } + SystemClasses.bases
    let providers = member.providers
    return owners.allSatisfy { members[$0, default: []].isDisjoint(with: providers) }
  }

  /// An extension of an alias adds to the class behind it.
  private mutating func addMembers(of source: StoryboardIndex.Source) {
    for (name, own) in source.facts.members {
      membersOfAnyClass.formUnion(own)
      for owner in types.possibleMeanings(of: name) {
        members[owner, default: []].formUnion(own)
        guard let ranges = source.facts.markedMembers[name] else { continue }
        memberSources[owner, default: []].append(MemberSource(path: source.path, ranges: ranges))
      }
    }
  }

  private mutating func addClasses(of source: StoryboardIndex.Source) {
    // One file may declare a name twice, as in the branches of an `#if`. Both lists are in source order.
    for (name, namesakes) in Dictionary(grouping: source.facts.classes, by: \.name) {
      for (facts, type) in zip(namesakes, types.classes(named: name, in: source.path)) {
        selections[type] = facts.selection
        if let runtimeName = facts.runtimeName, runtimeName != name {
          byRuntimeName[runtimeName, default: []].append(type)
        }
      }
    }
  }

  /// By path, and then by position.
  private func allDeclarations(of name: String) -> [DeclaredType] {
    let bySwiftName = types.classes(named: name)
    guard let renamed = byRuntimeName[name] else { return bySwiftName }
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
