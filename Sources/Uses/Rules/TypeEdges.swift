// What comes with a type. Its stored properties and cases do not: one theme object would otherwise join everything.
extension DeclaredEdges {
  /// The SDK makes values of these without a call that names the type.
  private static let madeImplicitly = ["Decodable", "Codable", "OptionSet", "RawRepresentable"]

  mutating func addTypeEdges() {
    for (index, info) in table.types.all.enumerated() {
      let type = TypeID(index)
      add(table.constructed(type), to: table.mentioned(type))
      if isConstructedByMention(info) { add(table.mentioned(type), to: table.constructed(type)) }
      for parent in info.parents {
        add(table.mentioned(type), to: table.mentioned(parent))
        add(table.constructed(type), to: table.constructed(parent))
        if info.keyword == .class, table.types[parent].keyword == .class {
          addImplicitSuperInit(from: type, to: parent)
        }
      }
      if let outer = info.outer, info.keyword == .typealias { addAssociatedType(type, of: outer) }
      for header in table.headers[index] { add(header: header, of: type) }
      for member in table.members[index] where table[member].kind != .type && !info.isExternal {
        let makesValue = table[member].kind == .initializer && info.keyword != .protocol
        add(member, to: makesValue ? table.constructed(type) : table.mentioned(type))
      }
    }
  }

  private func isConstructedByMention(_ info: TypeGraph.Info) -> Bool {
    if info.isExternal || info.keyword == .enum { return true }
    return info.keyword != .protocol
      && info.lineage.contains { ancestor in
        let name = table.types[ancestor].name
        return Self.madeImplicitly.contains(name) || name.hasPrefix("ExpressibleBy")
      }
  }

  /// Everyone mentions `String`, so its new conformance matters only to those who mention the protocol.
  private mutating func add(header: Node, of type: TypeID) {
    guard table[header].kind == .conformance else { return add(table.mentioned(type), to: header) }
    let ownProtocols =
      table.types[type].isExternal ? table.types[type].parents.filter { !table.types[$0].isExternal } : []
    if ownProtocols.isEmpty { add(table.constructed(type), to: header) }
    for own in ownProtocols { add(table.mentioned(own), to: header, isLikely: false) }
  }

  /// A protocol's extension can construct the type that `typealias Content = Tag` gives it.
  private mutating func addAssociatedType(_ alias: TypeID, of type: TypeID) {
    guard table.types[alias].isView, table.types[type].parents.contains(where: { !table.types[$0].isExternal }) else {
      return
    }
    add(table.constructed(type), to: table.constructed(alias), isLikely: false)
  }

  private mutating func addImplicitSuperInit(from type: TypeID, to parent: TypeID) {
    for initializer in table.members(named: .initializer, of: [parent])
    where table[initializer].parameters.accepts(.empty) {
      add(table.constructed(type), to: initializer)
    }
  }
}
