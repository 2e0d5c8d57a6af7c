import Basics
import StoryIndex

/// A story starts at its own code, at every test that records it, and at the set-up of those tests' classes.
final class StoryRoots {
  let graph: UseGraph
  private let index: StoryIndex
  private var runnersByFolder: [WorkspacePath: [Node]] = [:]
  private var starts: [Story: StoryStart] = [:]

  init(_ graph: UseGraph, _ index: StoryIndex) {
    self.graph = graph
    self.index = index
  }

  func start(of story: Story) -> StoryStart {
    let start = starts[story] ?? index.start(of: story)
    starts[story] = start
    return start
  }

  func nodes(of story: Story) -> [Node] {
    let start = start(of: story)
    let own = start.declaration.map(symbols) ?? []
    return own + nodes(ofTests: start.tests) + start.foldersWithoutTest.flatMap(runners)
  }

  func nodes(ofTests tests: [CodeRange]) -> [Node] {
    let functions = tests.flatMap(symbols)
    let suites = functions.compactMap(graph.table.context).uniqued().flatMap(suites(running:))
    return functions + suites.map(graph.table.constructed)
  }

  func symbols(in code: CodeRange) -> [Node] { graph.symbols(in: code.path, touching: code.tokens) }

  /// A subclass runs the tests that it inherits.
  private func suites(running type: TypeID) -> [TypeID] {
    graph.table.types[type].isExternal ? [] : graph.table.types.descendants(of: type)
  }

  /// The classes beside a folder of images that make their tests at run time, from a library's base class.
  private func runners(beside images: WorkspacePath) -> [Node] {
    let folder = SnapshotRoot.parent(of: images)
    if let known = runnersByFolder[folder] { return known }
    let table = graph.table
    let types = table.files.inside(folder, pathOf: \.path).flatMap { $0.nodes.compactMap(table.type(openedBy:)) }
    let runners = types.filter { type in
      table.types[type].zone == .tests
        && table.types[type].parents.contains { table.types[$0].isExternal && table.types[$0].name.hasSuffix("Test") }
    }
    runnersByFolder[folder] = runners.map(table.constructed)
    return runners.map(table.constructed)
  }
}

extension Array {
  /// As many as one `Search` takes.
  var batches: [ArraySlice<Element>] {
    stride(from: 0, to: count, by: Search.batchSize).map { self[$0..<Swift.min($0 + Search.batchSize, count)] }
  }
}
