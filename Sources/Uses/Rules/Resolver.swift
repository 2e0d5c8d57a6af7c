import Basics

/// What one reference stands for.
struct Meaning {
  var symbols: [Node] = []
  /// The types that it names, and those that it makes a value of.
  var types: [TypeID] = []
  var constructed: [TypeID] = []
  /// Where it leads if its receiver is of a type that the code does not tell.
  var guesses: [Node] = []
  /// What a member after it is looked up on.
  var value = ValueTypes()
  /// It is capitalised and the workspace does not declare it, so it may be a module's.
  var isUndeclaredName = false
}

struct ValueTypes {
  var types: [TypeID] = []
  /// No member can belong to any other type of the workspace.
  var isComplete = false
}

/// Says what the names in a symbol's code mean. `NameLookup` and `Construction` have its rules.
final class Resolver {
  struct Signature {
    var result = ValueTypes()
    /// With the types of the parameters.
    var all: [TypeID] = []
  }

  let table: SymbolTable
  private var signatures: [Node: Signature] = [:]

  init(_ table: SymbolTable) {
    self.table = table
  }

  /// One for each of the body's references.
  func meanings(of body: SymbolBody, in symbol: Node) -> [Meaning] {
    guard !body.references.isEmpty else { return [] }
    var lookup = NameLookup(in: symbol, self)
    var meanings: [Meaning] = []
    meanings.reserveCapacity(body.references.count)
    for reference in body.references {
      var receiver: Meaning?
      if case .reference(let index) = reference.receiver { receiver = meanings[safe: Int(index)] }
      meanings.append(lookup.meaning(of: reference, receiver: receiver))
    }
    return meanings
  }

  func signature(of symbol: Node) -> Signature {
    guard !table[symbol].signature.isEmpty || table[symbol].kind == .enumCase else { return Signature() }
    if let known = signatures[symbol] { return known }
    let signature = resolveSignature(of: symbol)
    signatures[symbol] = signature
    return signature
  }

  private func resolveSignature(of symbol: Node) -> Signature {
    let names = table[symbol].signature
    var signature = Signature()
    if table[symbol].kind == .enumCase, let owner = table.owner(of: symbol) { signature.result.types = [owner] }
    guard !names.isEmpty else { return signature }
    let scope = Visibility(from: symbol, table)
    signature.result.isComplete = names.contains(where: \.isResult)
    var previous: [TypeID] = []
    for (position, name) in names.enumerated() {
      let types = scope.types(named: name.name, inside: name.isQualified ? previous : [])
      previous = types
      if names[safe: position + 1]?.isQualified == true { continue }
      signature.all += types
      guard name.isResult else { continue }
      signature.result.types += types
      let isOwn = !types.isEmpty && types.allSatisfy(declaresAllMembers)
      if !isOwn, !name.isPlainSDKType { signature.result.isComplete = false }
    }
    return signature
  }

  /// False for a type that may pass on another's members, as `Binding` does.
  func declaresAllMembers(_ type: TypeID) -> Bool {
    let info = table.types[type]
    guard !info.isExternal, info.keyword != .typealias else { return false }
    return !table.members(named: "subscript", of: info.lineage).contains {
      table[$0].parameters.allowed == Labels("dynamicMember")
    }
  }
}
