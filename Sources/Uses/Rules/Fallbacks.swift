import Basics

/// Stands for the members of one name and one set of labels.
///
/// A member of a value whose type is not known may be any of them, but only of a type that the story mentions.
struct Fallback {
  struct Shape: Hashable {
    let parameters: Parameters
    let isStatic: Bool
    let isInTests: Bool
  }

  let shape: Shape
  let node: Node
}

extension DeclaredEdges {
  mutating func addFallbacks() {
    var nodes: [Name: [Fallback.Shape: Node]] = [:]
    for member in table.members.joined() {
      let symbol = table[member]
      guard !symbol.isPrivate, let owner = table.owner(of: member), !table.types[owner].isOpen,
        symbol.kind != .unnamed, let namesakes = table.byName[symbol.name]
      else { continue }
      if symbol.kind == .initializer, symbol.traits.contains(.isSynthesized), table.types[owner].keyword == .class {
        continue
      }
      guard !table.isAddedByDemo(member) else { continue }
      // These come with a value of the type, or through the member that they override.
      let isView = table.types[owner].isView
      if symbol.traits.contains(.isOverride) || isView && symbol.text == "body" { continue }
      let isInTests = table.zone(of: member) == .tests
      let shape = Fallback.Shape(parameters: symbol.parameters, isStatic: symbol.isStatic, isInTests: isInTests)
      let isAlone = namesakes.members.count == 1
      var node = isAlone ? nil : nodes[symbol.name]?[shape]
      if node == nil {
        let new = table.addNode()
        if !isAlone { nodes[symbol.name, default: [:]][shape] = new }
        namesakes.fallbacks.append(Fallback(shape: shape, node: new))
        node = new
      }
      let target = table.type(openedBy: member).map(table.mentioned) ?? member
      // A model can come from a database or a decoder, but some code makes each view.
      let condition = isView && !symbol.isStatic ? table.constructed(owner) : table.mentioned(owner)
      if let node { add(node, to: target, if: condition, isLikely: false) }
    }
  }
}

extension NameLookup {
  /// The fallbacks that fit a call, and the file's own private members.
  func guesses(_ namesakes: SymbolTable.Namesakes, _ arguments: Arguments, onlyStatic: Bool) -> [Node] {
    let file = table.files[scope.file]
    let seesTests = file.sees(.tests)
    var guesses: [Node] = []
    for fallback in namesakes.fallbacks where fallback.shape.parameters.accepts(arguments) {
      if fallback.shape.isStatic || !onlyStatic, seesTests || !fallback.shape.isInTests {
        guesses.append(fallback.node)
      }
    }
    let first = namesakes.members.partitionPoint { $0 >= file.nodes.lowerBound }
    let privates = namesakes.members[first...].prefix { $0 < file.nodes.upperBound }.filter { member in
      let symbol = table[member]
      return symbol.isPrivate && symbol.parameters.accepts(arguments) && (symbol.isStatic || !onlyStatic)
    }
    return guesses + privates
  }
}
