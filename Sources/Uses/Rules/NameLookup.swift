import Basics

/// Looks up the references of one symbol, in their order.
///
/// A member is looked up on its receiver's type, where the code tells that. Otherwise it is likely of a type nearby, and
/// may be of any type that the story mentions.
struct NameLookup {
  /// A generated function can name thousands of types. The latest are the likeliest.
  private static let mostNearbyTypes = 48
  /// With no more namesakes than this, a guess still tells which types its arguments may have.
  private static let fewNamesakes = 4
  private static let frameworkPrefixes = ["UI", "NS"]

  let table: SymbolTable
  let scope: Visibility
  private let resolver: Resolver
  /// The symbol's own types, those that it has named so far, and those in the signatures of the members that it has.
  private(set) var nearby: [TypeID]

  init(in symbol: Node, _ resolver: Resolver) {
    self.resolver = resolver
    table = resolver.table
    scope = Visibility(from: symbol, table)
    nearby = scope.levels.compactMap(\.first) + scope.constraints
  }

  mutating func meaning(of reference: Reference, receiver: Meaning?) -> Meaning {
    if reference.name == .initializer { return noted(initializers(reference, receiver: receiver)) }
    var meaning = Meaning()
    var isExact = true
    if let namesakes = table.byName[reference.name] {
      meaning.symbols = exact(namesakes, reference, receiver: receiver)
      if meaning.symbols.isEmpty {
        isExact = false
        meaning = inexact(namesakes, reference, receiver: receiver)
      }
    }
    separateTypes(in: &meaning, reference)
    if !meaning.types.isEmpty {
      meaning.value = ValueTypes(
        types: meaning.types, isComplete: meaning.types.allSatisfy(resolver.declaresAllMembers))
      construct(&meaning, reference)
    } else if isExact, !meaning.symbols.isEmpty {
      let results = meaning.symbols.map { resolver.signature(of: $0).result }
      meaning.value =
        results.only ?? ValueTypes(types: results.flatMap(\.types), isComplete: results.allSatisfy(\.isComplete))
      if results.contains(where: \.types.isEmpty), !meaning.value.isComplete { meaning.value.types = [] }
    }
    constructByInheritedFactory(&meaning, reference, receiver: receiver)
    return noted(meaning)
  }

  private func exact(_ namesakes: SymbolTable.Namesakes, _ reference: Reference, receiver: Meaning?) -> [Node] {
    let arguments = reference.arguments
    switch reference.receiver {
    case .none:
      let members = scope.inScope(namesakes, taking: arguments)
      return members.isEmpty ? scope.global(namesakes, taking: arguments) : members
    case .own:
      return scope.inScope(namesakes, taking: arguments)
    case .reference:
      let members = scope.members(namesakes, of: receiver?.value.types ?? [], taking: arguments)
      // `[Tag]` and `Tag?` count as `Tag`, so the member may as well be that of the collection or the optional.
      guard !members.isEmpty, !namesakes.open.isEmpty, receiver?.types.isEmpty == true else { return members }
      return (members + scope.visible(namesakes.open, taking: arguments).filter(mayBeOfWrapper)).uniqued()
    case .implied, .unknown:
      return []
    }
  }

  private mutating func inexact(_ namesakes: SymbolTable.Namesakes, _ reference: Reference, receiver: Meaning?)
    -> Meaning
  {
    let arguments = reference.arguments
    let isImplied = reference.receiver == .implied
    // What the SDK's types inherit is not known, so an extension of any of them may be meant.
    var meaning = Meaning(symbols: scope.visible(namesakes.open, taking: arguments))
    if isImplied { meaning.symbols.removeAll { !table[$0].isStatic } }
    if reference.receiver == .none || reference.receiver == .own {
      return Meaning(symbols: meaning.symbols.filter(mayBeInherited))
    }
    guard receiver?.value.isComplete != true else { return meaning }
    // `Module.function()` looks like a member, and an operator is read as one.
    let isModule = receiver?.isUndeclaredName == true
    if isModule || reference.receiver == .unknown {
      let globals = scope.global(namesakes, taking: arguments)
      meaning.symbols += globals.filter { isModule || table[$0].text.utf8.first?.isLetter == false }
      if isModule, !globals.isEmpty { return meaning }
    }
    let near = scope.members(namesakes, of: nearby, taking: arguments).filter { !isImplied || table[$0].isStatic }
    meaning.symbols = (meaning.symbols + near).uniqued()
    // The code's own type is no evidence: a view and its model often both have a `title`.
    let ownTypes = isImplied ? [] : scope.levels.first ?? []
    let isExplained = near.contains { table.owner(of: $0).map(ownTypes.contains) == false }
    if !isExplained { meaning.guesses = guesses(namesakes, arguments, onlyStatic: isImplied) }
    if near.isEmpty, arguments.shape != .notCalled, namesakes.members.count <= Self.fewNamesakes {
      for member in scope.visible(namesakes.members, taking: arguments) { note(resolver.signature(of: member).all) }
    }
    return meaning
  }

  private func mayBeOfWrapper(_ member: Node) -> Bool {
    guard let owner = table.owner(of: member).map({ table.types[$0] }) else { return false }
    return !owner.isView && !Self.frameworkPrefixes.contains(where: owner.name.hasPrefix)
  }

  /// Whether a type around the code may inherit this member of an SDK's type.
  private func mayBeInherited(_ member: Node) -> Bool {
    guard table[member].kind != .type, let owner = table.owner(of: member) else { return false }
    let isOfUIKit = { (type: TypeID) in Self.frameworkPrefixes.contains(where: table.types[type].name.hasPrefix) }
    guard table.types[owner].isExternal || table.types[owner].heirs.contains(where: isOfUIKit) else { return false }
    return scope.levels.joined().contains { type in
      let info = table.types[type]
      return info.isExternal && (info.isView || info.name.hasPrefix("UI") || !table.types[owner].isView)
    }
  }

  private func separateTypes(in meaning: inout Meaning, _ reference: Reference) {
    if meaning.symbols.contains(where: { table[$0].kind == .type }) {
      meaning.types = meaning.symbols.compactMap(table.type(openedBy:)).uniqued()
      meaning.symbols.removeAll { table[$0].kind == .type }
    }
    guard reference.isCapitalized, meaning.types.isEmpty, meaning.symbols.isEmpty else { return }
    meaning.types = [table.types.external[reference.name]].compactMap { $0 }
    meaning.isUndeclaredName = reference.receiver == .none && reference.arguments.shape == .notCalled
    if reference.name == DeclaredEdges.launcherName { meaning.guesses.append(table.launch) }
  }

  private mutating func noted(_ meaning: Meaning) -> Meaning {
    note(meaning.types)
    for symbol in meaning.symbols { note(resolver.signature(of: symbol).all) }
    return meaning
  }

  private mutating func note(_ types: [TypeID]) {
    for type in types where !table.types[type].isExternal && !nearby.contains(type) {
      if nearby.count >= Self.mostNearbyTypes { nearby.remove(at: min(scope.levels.count, nearby.count - 1)) }
      nearby.append(type)
    }
  }
}
