import Basics

// A requirement or a base class's member leads to its implementations, in the types that the story constructs.
extension DeclaredEdges {
  mutating func addDispatch() {
    for (index, info) in table.types.all.enumerated() where info.lineage.count > 1 {
      let ancestors = Array(info.lineage.dropFirst())
      for member in table.members[index] where isDispatched(member) {
        for base in table.members(named: table[member].name, of: ancestors) {
          add(base, implementedBy: member, in: TypeID(index))
        }
      }
      if info.keyword != .protocol, info.parents.count > 1 || info.keyword == .class {
        addInheritedImplementations(TypeID(index))
      }
    }
  }

  /// In `class Chip: Base, Titled`, what `Titled` requires may stand in `Base`, or in another protocol's extension.
  private mutating func addInheritedImplementations(_ type: TypeID) {
    let info = table.types[type]
    for parent in info.parents where table.types[parent].keyword == .protocol {
      let protocols = table.types[parent].lineage
      let others = info.lineage.dropFirst().filter { !protocols.contains($0) }
      guard !others.isEmpty else { continue }
      for requirement in protocols.flatMap({ table.types[$0].isExternal ? [] : table.members[Int($0)] }) {
        for member in table.members(named: table[requirement].name, of: others) where isDispatched(member) {
          add(requirement, implementedBy: member, in: type)
        }
      }
    }
  }

  /// A subclass's initialiser runs only where the subclass is made, which `Construction` follows.
  private func isDispatched(_ member: Node) -> Bool {
    table[member].kind != .unnamed && table[member].kind != .initializer
  }

  private mutating func add(_ base: Node, implementedBy member: Node, in type: TypeID) {
    guard table[base].parameters.matches(table[member].parameters) else { return }
    let target = table.type(openedBy: member).map(table.mentioned) ?? member
    if table.types[type].isExternal { return add(base, to: target, isLikely: false) }
    add(base, to: target, if: table[member].isStatic ? table.mentioned(type) : table.constructed(type))
  }
}
