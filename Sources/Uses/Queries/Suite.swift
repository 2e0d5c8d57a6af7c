import Basics
import StoryIndex

/// What a test runner can safely be told to run: a class, or an outermost suite.
package struct Suite: Hashable {
  /// Nil for a test outside any type, and for tests that are generated. Their whole target has to run.
  package let name: String?
  /// Its file, or else the folder that holds the snapshots.
  package let path: WorkspacePath

  static func recording(_ stories: [Story], besides others: [CodeRange], roots: StoryRoots) -> [Suite] {
    let starts = stories.filter { !$0.snapshots.isEmpty }.map(roots.start)
    let tests = (starts.flatMap(\.tests) + others).uniqued().flatMap { test in
      roots.symbols(in: test).first.map { running($0, roots: roots) } ?? [Suite(name: nil, path: test.path)]
    }
    let generated = starts.flatMap(\.foldersWithoutTest).map { Suite(name: nil, path: SnapshotRoot.parent(of: $0)) }
    return (tests + generated).uniqued().sorted { ($0.path, $0.name ?? "") < ($1.path, $1.name ?? "") }
  }

  private static func running(_ test: Node, roots: StoryRoots) -> [Suite] {
    let table = roots.graph.table
    let types = table.context(of: test).map(roots.suites(running:)) ?? []
    guard let own = types.first else { return [Suite(name: nil, path: table.path(of: test))] }
    return types.flatMap { type in
      // Namesakes of several targets are one type, so the test's own file decides for its own class.
      let paths = type == own ? [table.path(of: test)] : table.headers[Int(type)].map(table.path)
      let outermost = table.types[type].name.pieces(".").first
      let isPlain = outermost?.allSatisfy { $0.isLetter || $0.isNumber || $0 == "_" } == true
      return paths.map { Suite(name: isPlain ? outermost : nil, path: $0) }
    }
  }
}
