import Basics
import SourceModel

// Between the graph's types and those of the `TypeTable`, which the rest of the product speaks of.
extension UseGraph {
  private static let styleTypes: Set<Name> = ["Color", "UIColor", "NSColor", "Font", "UIFont", "NSFont", "ShapeStyle"]

  func type(of declared: DeclaredType) -> TypeID? {
    table.types(named: declared.name).first { type in
      table.headers[Int(type)].contains { table.path(of: $0) == declared.path }
    }
  }

  /// Of namesakes in several modules, the one nearest to `user`.
  func declaration(of type: TypeID, near user: WorkspacePath, in types: TypeTable) -> DeclaredType? {
    let paths = table.headers[Int(type)].filter { table[$0].kind == .type }.map(table.path)
    guard let path = paths.nearest(to: user, pathOf: { $0 }).first else { return nil }
    return types.resolve(TypeName(written: table.types[type].name, scope: ""), from: path)
  }

  func isShippedView(_ type: TypeID) -> Bool {
    let info = table.types[type]
    return info.isView && !info.isExternal && info.zone != .tests && !isPartOfPreviews(type)
  }

  func isPartOfPreviews(_ type: TypeID) -> Bool {
    guard let provider = table.types.external["PreviewProvider"] else { return false }
    return table.types.enclosing(type).contains { table.types[$0].lineage.contains(provider) }
  }

  /// A colour, a font or a modifier.
  func isStyle(_ node: Node) -> Bool {
    guard table.isSymbol(node), table[node].kind == .property || table[node].kind == .function else { return false }
    if table[node].signature.contains(where: { $0.isResult && Self.styleTypes.contains($0.name) }) { return true }
    guard let owner = table.owner(of: node), table.types[owner].isExternal else { return false }
    return Self.styleTypes.contains(Name(table.types[owner].name)) || shorthand(node) != nil
  }

  /// As `TypeTable.isShorthand` takes it.
  func shorthand(_ symbol: Node) -> String? {
    guard let owner = table.owner(of: symbol), table.types[owner].isExternal else { return nil }
    return Shorthands.key(
      of: table[symbol].text, isFunction: table[symbol].kind == .function, extending: table.types[owner].name)
  }
}
