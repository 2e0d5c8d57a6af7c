import Basics
import SourceModel
import StoryIndex

/// What a test runner can safely be told to run: a class, or an outermost suite.
package struct Suite: Hashable {
  /// Nil for a test outside any type, and for tests that are generated. Their whole target has to run.
  package let name: String?
  /// Its file, or else the folder that holds the snapshots.
  package let path: WorkspacePath

  static func recording(_ stories: [Story], besides others: [CodeRange], roots: StoryRoots) -> [Suite] {
    let starts = stories.filter { !$0.snapshots.isEmpty }.map(roots.start)
    let table = roots.graph.table
    var classes: [TypeID] = []
    var tests = (starts.flatMap(\.tests) + others).uniqued().map { test -> Suite in
      guard let type = roots.symbols(in: test).first.flatMap(table.context), !table.types[type].isExternal else {
        return Suite(name: nil, path: test.path)
      }
      classes.append(type)
      // Namesakes of several targets are one type, so the test's own file decides for its own class.
      return Suite(table.types[type].name, at: test.path)
    }
    // A subclass runs the tests that it inherits.
    for heir in reachable(from: Set(classes.flatMap { table.types[$0].heirs }), by: { table.types[$0].heirs }) {
      tests += table.headers[Int(heir)].map { Suite(table.types[heir].name, at: table.path(of: $0)) }
    }
    let generated = starts.flatMap(\.foldersWithoutTest).map { Suite(name: nil, path: SnapshotRoot.parent(of: $0)) }
    return (tests + generated).uniqued().sorted { ($0.path, $0.name ?? "") < ($1.path, $1.name ?? "") }
  }
}

extension Suite {
  /// A runner cannot be given a name in backticks.
  fileprivate init(_ typeName: String, at path: WorkspacePath) {
    let outermost = typeName.pieces(".").first
    let isPlain = outermost?.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" } == true
    self.init(name: isPlain ? outermost : nil, path: path)
  }
}
