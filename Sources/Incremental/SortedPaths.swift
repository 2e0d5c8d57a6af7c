import Basics

/// Paths in order, where equal ones and all that a folder holds lie together.
struct SortedPaths {
  private var paths: [WorkspacePath]

  init(_ paths: [WorkspacePath] = []) { self.paths = paths }

  /// Where it is absent, the empty range at which it belongs.
  func range(at path: WorkspacePath) -> Range<Int> {
    let start = paths.partitionPoint { $0 >= path }
    guard paths[safe: start] == path else { return start..<start }
    guard paths[safe: start + 1] == path else { return start..<start + 1 }
    return span(start, paths[start...].partitionPoint { $0 > path })
  }

  /// A file's own range, or else that of all below a folder.
  func range(inside path: WorkspacePath) -> Range<Int> { paths.inside(path) { $0 }.indices }

  func forEachRun(_ visit: (WorkspacePath, Range<Int>) -> Void) {
    var start = 0
    while let path = paths[safe: start] {
      var end = start + 1
      while paths[safe: end] == path { end += 1 }
      visit(path, start..<end)
      start = end
    }
  }

  mutating func replace(_ range: Range<Int>, with path: WorkspacePath, count: Int) {
    paths.replaceSubrange(range, with: repeatElement(path, count: count))
  }
}
