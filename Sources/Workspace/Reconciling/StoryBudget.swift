import Basics
import Platform

/// Keeps a workspace's stories within what memory can hold, by refusing the files that have the most.
struct StoryBudget {
  private let limit: Int
  /// With the files that are refused.
  private var counts: [WorkspacePath: Int] = [:]
  private(set) var total = 0
  private var refused: Set<WorkspacePath> = []

  init(limit: Int) { self.limit = limit }

  /// In words that follow "was not read:".
  var refusal: SystemError {
    FileSystem.tooMuch("a workspace may have \(limit) stories and tests, and this file takes it past that")
  }

  mutating func setCount(_ count: Int, at path: WorkspacePath) {
    let old = count == 0 ? counts.removeValue(forKey: path) : counts.updateValue(count, forKey: path)
    total += count - (old ?? 0)
  }

  /// The files that do not fit, and those that fit again. The choice does not depend on the order of the changes.
  mutating func review() -> (refused: Set<WorkspacePath>, released: Set<WorkspacePath>) {
    let before = refused
    refused = []
    var rest = total
    let largestFirst = rest > limit ? counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) } : []
    for (path, count) in largestFirst where rest > limit {
      refused.insert(path)
      rest -= count
    }
    return (refused, before.subtracting(refused))
  }
}
