import Basics
import Incremental
import SourceModel

/// What each declaration of a workspace can lead to when it runs, as of one moment.
package struct UseGraph {
  let resolver: Resolver
  /// One for each of the table's files.
  let facts: [SymbolFacts]
  let declaredEdges: EdgeList
  /// One for each of the table's files.
  let codeEdges: [CodeEdges]

  var table: SymbolTable { resolver.table }

  func body(of symbol: Node) -> SymbolBody {
    let file = table.fileIndex(of: symbol)
    return facts[file].bodies[Int(symbol - table.files[file].nodes.lowerBound)]
  }

  func codeEdges(from node: Node) -> [Edge] {
    table.isSymbol(node) ? codeEdges[table.fileIndex(of: node)].edges(from: node) : []
  }

  func symbols(in path: WorkspacePath, touching tokens: Range<Int>) -> [Node] {
    guard let file = table.fileIndex(at: path) else { return [] }
    return facts[file].slots(touching: tokens).map { table.files[file].nodes.lowerBound + Node($0) }
  }

  func forEachBody(_ visit: (Node, SymbolBody) -> Void) {
    for (file, own) in zip(table.files, facts) {
      for (node, body) in zip(file.nodes, own.bodies) { visit(node, body) }
    }
  }
}

/// Keeps the graph. An edit to a body resolves that file again, and an edit to a declaration resolves all files.
package final class UseGraphCache {
  private let files: Table<FileFacts<SymbolFacts>>
  private let interfaces: Table<Row<SymbolFacts.Interface>>
  private let declarations: SingleMemo<(resolver: Resolver, edges: EdgeList)>
  private let edgesByFile: Memo<WorkspacePath, CodeEdges>
  private let whole: SingleMemo<UseGraph>

  package init(_ tables: FileTables) {
    let sources = Table.merging([tables[.swift], tables[.xib], tables[.storyboard]], tables.tracker)
    files = tables.facts(of: sources, SymbolFacts.extract)
    interfaces = files.project { $0.value.interface }
    declarations = SingleMemo(tables.tracker)
    edgesByFile = Memo(tables.tracker)
    whole = SingleMemo(tables.tracker)
  }

  package var graph: UseGraph {
    whole.value {
      let all = files.all
      let lists = all.enumerated().map { edges(of: $1, at: $0) }
      return UseGraph(
        resolver: declared.resolver, facts: all.map(\.value), declaredEdges: declared.edges,
        codeEdges: lists)
    }
  }

  private var declared: (resolver: Resolver, edges: EdgeList) {
    declarations.value {
      let table = SymbolTable(interfaces.all.map { SymbolTable.File(path: $0.path, interface: $0.value) })
      return (Resolver(table), DeclaredEdges(table).list)
    }
  }

  private func edges(of file: FileFacts<SymbolFacts>, at index: Int) -> CodeEdges {
    edgesByFile.value(for: file.path) {
      // Reading the row is what ties this to the file's version.
      CodeEdges((files[file.path].first ?? file).value, file: index, resolver: declared.resolver)
    }
  }
}
