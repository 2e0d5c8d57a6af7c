import Basics
import SourceModel
import SwiftScan

typealias TypeID = Int32

/// The types of a workspace, and those of other modules that it extends or inherits from.
///
/// Namesakes of several modules are one type here. Taking both for a name is safe where choosing one would be a guess.
struct TypeGraph {
  /// A class, since readers would otherwise copy its lists. Only `TypeGraph.init` changes one.
  final class Info {
    /// With the types around it.
    let name: String
    /// Nil for a type of another module.
    let keyword: Keyword?
    let privateFile: Int?
    let zone: Zones.Zone
    var outer: TypeID?
    var parents: [TypeID] = []
    var heirs: [TypeID] = []
    /// Itself, and all that it inherits from.
    var lineage: [TypeID] = []
    /// Any value may have its members: it is of another module, or one such conforms to it.
    var isOpen = false
    var isView = false

    init(name: String, keyword: Keyword?, privateFile: Int? = nil, zone: Zones.Zone = .production) {
      self.name = name
      self.keyword = keyword
      self.privateFile = privateFile
      self.zone = zone
    }

    var isExternal: Bool { keyword == nil }
  }

  /// No real type comes near this. It keeps a generated chain of them from costing its square.
  private static let longestLineage = 64

  private(set) var all: [Info] = []
  /// For each file, the type of each of its scopes.
  private(set) var ofScopes: [[TypeID]] = []
  /// For each file, the types in the `where` clause of each of its scopes.
  private(set) var constraints: [[[TypeID]]] = []
  private(set) var external: [Name: TypeID] = [:]
  private var shared: [String: [TypeID]] = [:]
  private var privates: [[String: TypeID]] = []
  private let files: [SymbolTable.File]

  subscript(type: TypeID) -> Info { all[Int(type)] }

  init(_ files: [SymbolTable.File]) {
    self.files = files
    privates = files.map { _ in [:] }
    ofScopes = files.indices.map { file in files[file].interface.scopes.map { declare($0, in: file) } }
    // An extension of an alias extends the type behind it, so aliases come first.
    forEachScope { graph, scope, file, slot in
      if scope.keyword != .extension { graph.addParents(of: scope, in: file, slot: slot) }
    }
    forEachScope { graph, scope, file, slot in
      guard scope.keyword == .extension else { return }
      let extended = graph.type(written: scope.name, around: "", in: file)
      graph.ofScopes[file][slot] = graph.unaliased(extended)
      graph.addParents(of: scope, in: file, slot: slot)
    }
    forEachScope { graph, scope, file, slot in
      guard let outer = scope.outer, scope.keyword != .extension else { return }
      graph.all[Int(graph.ofScopes[file][slot])].outer = graph.ofScopes[file][Int(outer)]
    }
    constraints = files.indices.map { file in
      files[file].interface.scopes.map { scope in
        scope.constraints.map { type(written: $0, around: scope.name, in: file) }
      }
    }
    findLineages()
  }

  /// The type and those around it, innermost first.
  func enclosing(_ type: TypeID?) -> [TypeID] {
    Array(
      sequence(state: type) { next -> TypeID? in
        defer { next = next.flatMap { self[$0].outer } }
        return next
      }.prefix(Self.longestLineage))
  }

  /// The type and all that inherit from it.
  func descendants(of type: TypeID) -> [TypeID] { closure(of: type, limit: .max, by: \.heirs) }

  private mutating func forEachScope(_ visit: (inout TypeGraph, TypeScope, Int, Int) -> Void) {
    for file in files.indices {
      for (slot, scope) in files[file].interface.scopes.enumerated() { visit(&self, scope, file, slot) }
    }
  }

  /// An extension gets its type later.
  private mutating func declare(_ scope: TypeScope, in file: Int) -> TypeID {
    guard scope.keyword != .extension else { return 0 }
    let zone = files[file].zone
    let known =
      scope.isPrivate
      ? privates[file][scope.name]
      : shared[scope.name]?.first { self[$0].zone == zone && self[$0].keyword == scope.keyword }
    if let known { return known }
    let type = add(
      Info(name: scope.name, keyword: scope.keyword, privateFile: scope.isPrivate ? file : nil, zone: zone))
    if scope.isPrivate { privates[file][scope.name] = type } else { shared[scope.name, default: []].append(type) }
    return type
  }

  private mutating func add(_ info: Info) -> TypeID {
    all.append(info)
    return TypeID(truncatingIfNeeded: all.count - 1)
  }

  private mutating func addParents(of scope: TypeScope, in file: Int, slot: Int) {
    let heir = ofScopes[file][slot]
    let around = scope.name.cut(atLast: ".")?.before ?? ""
    for written in scope.parents + (scope.keyword == .protocol ? scope.constraints : []) {
      var parent = type(written: written, around: around, in: file)
      // A nested `typealias Row = Row` means the one outside.
      if parent == heir { parent = type(written: written, around: "", in: file) }
      guard parent != heir, !self[heir].parents.contains(parent) else { continue }
      all[Int(heir)].parents.append(parent)
      all[Int(parent)].heirs.append(heir)
    }
  }

  private mutating func type(written: String, around scope: String, in file: Int) -> TypeID {
    let scopes = scope.isEmpty ? [] : Array(sequence(first: scope) { $0.cut(atLast: ".")?.before })
    // The first name may also be a module's.
    let withoutModule = written.cut(atFirst: ".").flatMap { $0.before == "SwiftUI" ? nil : $0.after }
    for name in scopes.map({ $0 + "." + written }) + [written, withoutModule].compactMap({ $0 }) {
      if let own = privates[file][name] { return own }
      let zone = files[file].zone
      let namesakes = shared[name] ?? []
      let seen = namesakes.first { self[$0].zone == zone } ?? namesakes.first { files[file].sees(self[$0].zone) }
      if let found = seen ?? namesakes.first(where: { self[$0].zone.isUncertain }) { return found }
    }
    let name = written.lastName
    let type = external[Name(name)] ?? add(Info(name: name, keyword: nil))
    external[Name(name)] = type
    return type
  }

  private func unaliased(_ type: TypeID) -> TypeID {
    let meanings = sequence(first: type) { self[$0].keyword == .typealias ? self[$0].parents.only : nil }
    return Array(meanings.prefix(Self.longestLineage)).last ?? type
  }

  private mutating func findLineages() {
    for type in all.indices {
      let lineage = closure(of: TypeID(type), limit: Self.longestLineage, by: \.parents)
      all[type].lineage = lineage
      all[type].isView = lineage.contains { ancestor in
        let name = self[ancestor].name
        return self[ancestor].isExternal && (FrameworkViews.isProtocol(name) || FrameworkViews.isClass(name))
      }
      guard all[type].isExternal else { continue }
      for ancestor in lineage { all[Int(ancestor)].isOpen = true }
    }
  }

  private func closure(of type: TypeID, limit: Int, by step: (Info) -> [TypeID]) -> [TypeID] {
    var found = [type]
    var seen: Set = [type]
    var next = 0
    while let current = found[safe: next], found.count < limit {
      next += 1
      found += step(self[current]).filter { seen.insert($0).inserted }
    }
    return found
  }
}
