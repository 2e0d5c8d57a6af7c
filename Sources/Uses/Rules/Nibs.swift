// A xib or a storyboard comes with the class that loads it. `CodeEdges` adds the literals that name its file.
extension DeclaredEdges {
  mutating func addNibs() {
    for nib in table.nibsByStem.values.joined().sorted() {
      let declarations = table[nib].signature.flatMap { table.byName[$0.name]?.global ?? [] }
      for loader in declarations.compactMap(table.type(openedBy:)) { add(table.constructed(loader), to: nib) }
    }
  }
}
