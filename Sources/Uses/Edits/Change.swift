import Basics
import StoryIndex

/// A declaration or a resource that has changed, as a goal for the search.
struct Edit {
  /// `Badge.body`, or a resource's name.
  let name: String
  let path: WorkspacePath
  let node: Node
  /// A node that the story must reach too.
  var condition: Node?
  /// `node` is the edited symbol itself, and not one that uses what was edited or removed.
  var isDirect = true
}

/// All that a change has edited, in terms of today's graph.
package struct Change {
  package struct Untraceable {
    package let path: WorkspacePath
    package let reason: String
  }

  let graph: UseGraph
  var edits: [Edit] = []
  /// The first file whose effect cannot be told.
  package private(set) var untraceable: Untraceable?
  /// The snapshots that were themselves changed. Their tests must run, though no code leads to them.
  private(set) var images: [WorkspacePath] = []
  /// The same for tests that were edited, or have lost an image. They may have no image, and so be no story.
  var tests: [CodeRange] = []

  package init(in graph: UseGraph) { self.graph = graph }

  /// `testPlans` gives the text of the workspace's schemes and test plans.
  package init(_ files: [FileEdit], in graph: UseGraph, index: StoryIndex, testPlans: () -> [String]) {
    self.graph = graph
    var code: [(path: WorkspacePath, old: SymbolFacts?)] = []
    var resources: [(path: WorkspacePath, resource: Resource)] = []
    for file in files {
      guard index.stories(showing: file.path).isEmpty else {
        images.append(file.path)
        continue
      }
      if FileEdit.isSnapshot(file.path) { tests += index.snapshotTests(ofFolder: file.path.parentFolder) }
      switch file.effect {
      case .everything(let reason):
        giveUp(on: file.path, reason)
      case .resources(let own):
        resources += own.map { (file.path, $0) }
      case .code(let old, let exists):
        let new = graph.table.fileIndex(at: file.path).map { graph.facts[$0] }
        if exists, new == nil {
          giveUp(on: file.path, "it is not read; `stories-lsp status` and the settings say why")
        } else if new?.isCutOff == true || index.hidesCode(in: file.path) {
          giveUp(on: file.path, "a merge conflict, or a string or comment that is not closed, hides some of its code")
        }
        code.append((file.path, old))
      }
    }
    addCodeEdits(code)
    let edited = Set(edits.filter(\.isDirect).map(\.node))
    for file in code {
      tests += index.snapshotTests(in: file.path).filter { test in
        file.old == nil || graph.symbols(in: test.path, touching: test.tokens).contains(where: edited.contains)
      }
    }
    addUsers(of: resources, testPlans: testPlans)
  }

  package mutating func giveUp(on path: WorkspacePath, _ reason: String) {
    untraceable = untraceable ?? Untraceable(path: path, reason: reason)
  }

  mutating func addEdit(of symbol: Node) {
    let table = graph.table
    let file = table.fileIndex(of: symbol)
    noteGlobalEffect(
      of: Int(symbol - table.files[file].nodes.lowerBound), in: graph.facts[file], at: table.path(of: symbol))
    edits.append(Edit(name: table.fullName(of: symbol), path: table.path(of: symbol), node: symbol))
    addSharedState(setBy: symbol)
  }

  /// The app that hosts the tests, or the test bundle's own class, can set `Theme.accent` before any story starts.
  private mutating func addSharedState(setBy symbol: Node) {
    let table = graph.table
    let body = graph.body(of: symbol)
    guard table.zone(of: symbol) != .tests || table[symbol].kind == .initializer,
      body.references.contains(where: \.isAssigned)
    else { return }
    for (reference, meaning) in zip(body.references, graph.resolver.meanings(of: body, in: symbol))
    where reference.isAssigned {
      for shared in meaning.symbols where table[shared].isStatic || table.owner(of: shared) == nil {
        edits.append(
          Edit(name: table.fullName(of: symbol), path: table.path(of: symbol), node: shared, isDirect: false))
      }
    }
  }

  mutating func noteGlobalEffect(of slot: Int, in facts: SymbolFacts, at path: WorkspacePath) {
    if facts.generatesCode { giveUp(on: path, "it generates code, which is not read") }
    if let reason = GlobalStyling.reason(forEditOf: slot, in: facts) { giveUp(on: path, reason) }
  }
}
