import Basics
import SourceModel

// An edit that is only supposed, for `affected --of`. Each function returns whether it found anything.
extension Change {
  /// A type, a member with its type or without, or the name of an asset or a string.
  package mutating func suppose(editOf name: String) -> Bool {
    let symbols = graph.symbols(named: name)
    for symbol in symbols { supposeEdit(of: symbol) }
    guard symbols.isEmpty else { return true }
    let before = edits.count
    addUsers(of: [(.root, Resource(name))]) { [] }
    return edits.count > before
  }

  /// The declarations of a file that overlap these tokens.
  package mutating func suppose(editOf tokens: Range<Int>, in path: WorkspacePath) -> Bool {
    if case .everything(let reason) = FileEdit(supposedAt: path).effect {
      giveUp(on: path, reason)
      return true
    }
    let symbols = graph.symbols(in: path, touching: tokens)
    for symbol in symbols { supposeEdit(of: symbol) }
    return !symbols.isEmpty
  }

  /// A file that is no Swift.
  package mutating func suppose(editOfFile path: WorkspacePath) {
    if let nib = graph.table.fileIndex(at: path) {
      for symbol in graph.table.files[nib].nodes { addEdit(of: symbol) }
      return
    }
    switch FileEdit(supposedAt: path).effect {
    case .resources(let resources) where !resources.isEmpty: addUsers(of: resources.map { (path, $0) }) { [] }
    case .everything(let reason): giveUp(on: path, reason)
    case .resources, .code: giveUp(on: path, "its effect depends on which of its lines change")
    }
  }

  /// For a type, any of its members may be edited. A mere mention of it would not show that.
  private mutating func supposeEdit(of symbol: Node) {
    let table = graph.table
    guard let type = table.type(openedBy: symbol) else { return addEdit(of: symbol) }
    var pending = [type]
    var seen: Set = [type]
    while let next = pending.popLast() {
      edits.append(
        Edit(name: table.types[next].name, path: table.path(of: symbol), node: table.constructed(next), isDirect: false)
      )
      for member in table.members[Int(next)] {
        guard let inner = table.type(openedBy: member) else {
          addEdit(of: member)
          continue
        }
        if seen.insert(inner).inserted { pending.append(inner) }
      }
    }
  }
}

extension FileEdit {
  fileprivate init(supposedAt path: WorkspacePath) { self.init(at: path, old: [], new: [lineFeed]) }
}

extension UseGraph {
  /// By `name`, `Type.name` or more of the types around it. Labels and a leading dot are ignored.
  func symbols(named typed: String) -> [Node] {
    let name = (typed.cut(atFirst: "(")?.before ?? typed).pieces(".").joined(separator: ".")
    guard let namesakes = table.byName[Name(name.lastName)] else { return [] }
    let all = (namesakes.global + namesakes.members).filter { ("." + table.fullName(of: $0)).hasSuffix("." + name) }
    let exact = all.filter { table.fullName(of: $0) == name }
    return exact.isEmpty ? all : exact
  }

  /// What a mistyped name can be compared with.
  package func names(like typed: String) -> [String] {
    table.symbols.indices.lazy.filter { table.symbols[$0].kind != .unnamed }.map {
      typed.includes(".") ? table.fullName(of: Node($0)) : table.symbols[$0].text
    }.uniqued()
  }
}
