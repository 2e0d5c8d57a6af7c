import Basics

/// A node of the graph: a symbol, a type that is mentioned, a type that is constructed, or a fallback.
typealias Node = Int32

/// Every symbol of a workspace, numbered and by name. It is made from interfaces alone, so editing a body keeps it.
final class SymbolTable {
  struct File {
    let path: WorkspacePath
    let interface: SymbolFacts.Interface
    var zone = Zones.Zone.production
    /// Its symbols.
    var nodes: Range<Node> = 0..<0

    func sees(_ other: Zones.Zone) -> Bool { interface.importsTestFramework && other == .tests || zone.sees(other) }
  }

  /// The symbols of one name. Each list is in the order of the nodes.
  final class Namesakes {
    /// The members of types.
    var members: [Node] = []
    /// Those of them that any value may have.
    var open: [Node] = []
    var global: [Node] = []
    var fallbacks: [Fallback] = []
  }

  /// With fewer namesakes than this, trying each is faster than hashing.
  private static let fewNamesakes = 8

  let files: [File]
  let types: TypeGraph
  private(set) var symbols: [Symbol] = []
  /// For each type, its members, and the headers of its declarations and conformances.
  private(set) var members: [[Node]]
  private(set) var headers: [[Node]]
  private(set) var byName: [Name: Namesakes] = [:]
  private(set) var nibsByStem: [Name: [Node]] = [:]
  private(set) var nodeCount = 0
  private var fileOfSymbol: [Int32] = []
  private var ownerOfSymbol: [TypeID?] = []
  private var byOwnerAndName: [Name: [Node]] = [:]
  private var fileByPath: [WorkspacePath: Int] = [:]

  init(_ unplaced: [File]) {
    let zones = Zones(unplaced)
    var next: Node = 0
    files = unplaced.map { file in
      let nodes = next..<next + Node(file.interface.symbols.count)
      next = nodes.upperBound
      return File(path: file.path, interface: file.interface, zone: zones.zone(of: file), nodes: nodes)
    }
    types = TypeGraph(files)
    members = types.all.map { _ in [] }
    headers = members
    symbols.reserveCapacity(Int(next))
    byName.reserveCapacity(Int(next) / 2)
    for (index, file) in files.enumerated() {
      fileByPath[file.path] = index
      for symbol in file.interface.symbols { add(symbol, in: index) }
    }
    nodeCount = Int(launch) + 1
    for namesakes in byName.values where namesakes.members.count >= Self.fewNamesakes {
      for member in namesakes.members {
        byOwnerAndName[key(self[member].name, owner(of: member)), default: []].append(member)
      }
    }
  }

  subscript(node: Node) -> Symbol { @inline(__always) get { symbols[Int(node)] } }

  func isSymbol(_ node: Node) -> Bool { node < symbols.count }

  func mentioned(_ type: TypeID) -> Node { Node(symbols.count) + 2 * type }

  func constructed(_ type: TypeID) -> Node { mentioned(type) + 1 }

  /// Starting the app, as a UI test does.
  var launch: Node { mentioned(TypeID(types.all.count)) }

  func addNode() -> Node {
    nodeCount += 1
    return Node(nodeCount - 1)
  }

  func fileIndex(of symbol: Node) -> Int { Int(fileOfSymbol[Int(symbol)]) }

  func fileIndex(at path: WorkspacePath) -> Int? { fileByPath[path] }

  func path(of symbol: Node) -> WorkspacePath { files[fileIndex(of: symbol)].path }

  func zone(of symbol: Node) -> Zones.Zone { files[fileIndex(of: symbol)].zone }

  /// A demo app adds it to a type of the library or the SDK, and keeps it to itself.
  func isAddedByDemo(_ symbol: Node) -> Bool {
    guard case .demo = zone(of: symbol), let owner = owner(of: symbol) else { return false }
    return types[owner].zone != zone(of: symbol)
  }

  /// The type around it.
  func owner(of symbol: Node) -> TypeID? { ownerOfSymbol[Int(symbol)] }

  /// The type whose header it is.
  func type(openedBy symbol: Node) -> TypeID? {
    symbols[Int(symbol)].opened.map { types.ofScopes[fileIndex(of: symbol)][Int($0)] }
  }

  /// The type that its code belongs to.
  func context(of symbol: Node) -> TypeID? { type(openedBy: symbol) ?? owner(of: symbol) }

  func fullName(of symbol: Node) -> String { files[fileIndex(of: symbol)].interface.fullName(of: self[symbol]) }

  /// Those that any of `owners` declares itself.
  func members(_ namesakes: Namesakes, of owners: [TypeID]) -> [Node] {
    guard namesakes.members.count >= Self.fewNamesakes else {
      return namesakes.members.filter { owner(of: $0).map(owners.contains) == true }
    }
    let name = symbols[Int(namesakes.members[0])].name
    return owners.flatMap { byOwnerAndName[key(name, $0)] ?? [] }
  }

  func members(named name: Name, of owners: [TypeID]) -> [Node] { byName[name].map { members($0, of: owners) } ?? [] }

  /// The types that have this name in full, or that of another module with this last name.
  func types(named name: String) -> [TypeID] {
    let namesakes = byName[Name(name.lastName)]
    let declared = ((namesakes?.global ?? []) + (namesakes?.members ?? [])).compactMap(type(openedBy:)).uniqued()
    let own = declared.filter { types[$0].name == name }
    return own.isEmpty ? [types.external[Name(name.lastName)]].compactMap { $0 } : own
  }

  private func key(_ name: Name, _ owner: TypeID?) -> Name { name.adding(UInt64(owner ?? 0)) }

  private func add(_ symbol: Symbol, in file: Int) {
    let node = Node(symbols.count)
    let owner = symbol.scope.map { types.ofScopes[file][Int($0)] }
    symbols.append(symbol)
    fileOfSymbol.append(Int32(file))
    ownerOfSymbol.append(owner)
    if let opened = type(openedBy: node) { headers[Int(opened)].append(node) }
    if symbol.kind == .nib { nibsByStem[Name(files[file].path.stem), default: []].append(node) }
    guard symbol.kind != .conformance, symbol.kind != .nib else { return }
    if let owner { members[Int(owner)].append(node) }
    guard symbol.kind != .unnamed else { return }
    let namesakes = byName[symbol.name] ?? Namesakes()
    if namesakes.members.isEmpty, namesakes.global.isEmpty { byName[symbol.name] = namesakes }
    guard let owner else { return namesakes.global.append(node) }
    namesakes.members.append(node)
    if types[owner].isOpen { namesakes.open.append(node) }
  }
}
