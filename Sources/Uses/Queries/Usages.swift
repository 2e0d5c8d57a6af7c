import Basics
import SourceModel
import StoryIndex

/// Where the app uses its types and members: outside stories, tests and the type itself.
package final class Usages {
  /// One reference, which may stand at several places in its symbol.
  struct Use {
    let user: Node
    /// Its index among the references of that symbol.
    let reference: Int
    let count: Int
  }

  package struct Place {
    /// The declaration that it is in.
    package let user: String
    package let path: WorkspacePath
    package let range: TextRange
    package let token: Int
  }

  private let graph: UseGraph
  private let types: TypeTable
  private let index: StoryIndex
  private lazy var usesOfTypes = findUsesOfTypes()
  package private(set) lazy var relations = findRelations()

  package init(in graph: UseGraph, types: TypeTable, index: StoryIndex) {
    self.graph = graph
    self.types = types
    self.index = index
  }

  package func count(of type: DeclaredType) -> Int { usesOfTypes[type, default: []].reduce(0) { $0 + $1.count } }

  /// Many uses in one file are no reuse.
  package func fileCount(of type: DeclaredType) -> Int {
    Set(usesOfTypes[type, default: []].map { graph.table.fileIndex(of: $0.user) }).count
  }

  /// Whether it belongs to a sample app, whose views other code cannot use.
  package func isInDemo(_ type: DeclaredType) -> Bool {
    guard let file = graph.table.fileIndex(at: type.path), case .demo = graph.table.files[file].zone else {
      return false
    }
    return true
  }

  private func findRelations() -> ViewRelations {
    var relations = ViewRelations()
    let table = graph.table
    for (part, uses) in usesOfTypes {
      guard let partType = graph.type(of: part), graph.isShippedView(partType), part.isConcrete else { continue }
      for use in uses {
        let around = table.types.enclosing(table.context(of: use.user))
        guard let view = around.first(where: graph.isShippedView), !table.types[view].lineage.contains(partType),
          let user = graph.declaration(of: view, near: table.path(of: use.user), in: types), user.isConcrete
        else { continue }
        relations.add(part, to: user)
      }
    }
    return relations
  }

  /// Nil if nothing has this name. `document` gives a file's text.
  package func places(of name: String, document: (WorkspacePath) -> Document?) -> [Place]? {
    let table = graph.table
    let symbols = graph.symbols(named: name)
    guard !symbols.isEmpty else { return nil }
    let declared = symbols.compactMap { symbol in
      table.type(openedBy: symbol).flatMap { graph.declaration(of: $0, near: table.path(of: symbol), in: types) }
    }
    var uses = declared.uniqued().flatMap { usesOfTypes[$0] ?? [] }
    let members = Set(symbols.filter { table.type(openedBy: $0) == nil })
    if !members.isEmpty { uses += self.uses(ofMembers: members) }
    return places(of: uses, document: document)
  }

  /// In at most so many files, which are spread over the workspace.
  package func places(of type: DeclaredType, mostFiles: Int? = nil, document: (WorkspacePath) -> Document?) -> [Place] {
    let uses = usesOfTypes[type] ?? []
    let paths = uses.map { graph.table.path(of: $0.user) }.uniqued()
    let step = mostFiles.map { (paths.count + $0 - 1) / $0 } ?? 1
    let chosen = Set(stride(from: 0, to: paths.count, by: max(step, 1)).map { paths[$0] })
    return places(of: uses.filter { chosen.contains(graph.table.path(of: $0.user)) }, document: document)
  }

  private func places(of uses: [Use], document: (WorkspacePath) -> Document?) -> [Place] {
    let byFile = uses.sorted { $0.user < $1.user }.grouped { graph.table.path(of: $0.user) }
    return byFile.sorted { $0.key < $1.key }.flatMap { path, own in
      document(path).map { places(own, in: $0, at: path) } ?? []
    }
  }

  private func uses(ofMembers members: Set<Node>) -> [Use] {
    var uses: [Use] = []
    forEachUse { use, reference, meaning in
      // A guess is certain where only one declaration has the name.
      let only = meaning.guesses.isEmpty ? nil : graph.table.byName[reference.name]?.members.only
      if (meaning.symbols + [only].compactMap { $0 }).contains(where: members.contains) { uses.append(use) }
    }
    return uses
  }

  /// The graph keeps no positions, so the file is read again.
  private func places(_ uses: [Use], in document: Document, at path: WorkspacePath) -> [Place] {
    guard let outline = document.outline else { return [] }
    let referenceAt = SymbolReader(outline, at: path).code.referenceAt
    let places = uses.flatMap { use in
      graph.body(of: use.user).tokens.filter { referenceAt[safe: $0] == Int32(use.reference) }.map { token in
        let range = document.lines.range(outline.offsets(of: token..<token + 1))
        return Place(user: graph.table.fullName(of: use.user), path: path, range: range, token: token)
      }
    }
    return places.sorted { $0.range.start < $1.range.start }
  }

  /// A shorthand is a use of the style or the modifier behind it.
  private func findUsesOfTypes() -> [DeclaredType: [Use]] {
    let table = graph.table
    var found: [DeclaredType: [Use]] = [:]
    forEachUse { use, reference, meaning in
      var used: [DeclaredType] = []
      if !meaning.types.isEmpty, reference.typeUse != .qualifier {
        let around = table.types.enclosing(table.context(of: use.user))
        let others = meaning.types.filter { !around.contains($0) }
        let declared = others.compactMap { graph.declaration(of: $0, near: table.path(of: use.user), in: types) }
        used += declared.sorted { $0.path < $1.path }.nearest(to: table.path(of: use.user), pathOf: \.path).prefix(1)
      }
      for symbol in meaning.symbols where reference.receiver != .none {
        guard let key = graph.shorthand(symbol), let owner = table.owner(of: symbol) else { continue }
        let isApplied =
          key.includes(".") ? reference.style == Name(table.types[owner].name) : reference.arguments.shape != .notCalled
        if isApplied { used += types.types(behindShorthand: key) }
      }
      // A shorthand only passes on what its callers use.
      let behind = used.isEmpty ? nil : graph.shorthand(use.user).map(types.types(behindShorthand:))
      for type in used.uniqued() where behind?.contains(type) != true { found[type, default: []].append(use) }
    }
    return found
  }

  private func forEachUse(_ visit: (Use, Reference, Meaning) -> Void) {
    let table = graph.table
    for file in table.files where file.path.fileExtension == "swift" && !types.isTestCode(file.path) {
      let stories = Set(index.storyTokens(in: file.path).flatMap { graph.symbols(in: file.path, touching: $0) })
      for user in file.nodes where !stories.contains(user) && !table[user].traits.contains(.isSynthesized) {
        guard table.context(of: user).map(graph.isPartOfPreviews) != true else { continue }
        let body = graph.body(of: user)
        for (position, meaning) in graph.resolver.meanings(of: body, in: user).enumerated() {
          let reference = body.references[position]
          visit(Use(user: user, reference: position, count: Int(reference.count)), reference, meaning)
        }
      }
    }
  }
}

/// Which views name which others in their own code.
package struct ViewRelations {
  private var partsByView: [DeclaredType: Set<DeclaredType>] = [:]
  private var usersByView: [DeclaredType: Set<DeclaredType>] = [:]

  fileprivate mutating func add(_ part: DeclaredType, to user: DeclaredType) {
    partsByView[user, default: []].insert(part)
    usersByView[part, default: []].insert(user)
  }

  /// The views that it is made of, by name.
  package func parts(of view: DeclaredType) -> [DeclaredType] { Self.sorted(partsByView[view] ?? []) }

  /// The views that are made of it, by name.
  package func users(of view: DeclaredType) -> [DeclaredType] { Self.sorted(usersByView[view] ?? []) }

  private static func sorted(_ views: Set<DeclaredType>) -> [DeclaredType] {
    views.sorted { ($0.name, $0.path, $0.slot) < ($1.name, $1.path, $1.slot) }
  }
}
