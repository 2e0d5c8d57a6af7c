import Basics
import Platform

/// The checkouts that one walk meets.
struct Checkouts {
  /// Those that belong to the workspace, by the folder where each starts.
  private(set) var own: [WorkspacePath: Checkout] = [:]
  /// Worktrees and clones inside those.
  private(set) var foreign: Set<WorkspacePath> = []
  /// Of both kinds.
  private var all: [WorkspacePath: Checkout] = [:]
  private var earlier: [WorkspacePath: Checkout] = [:]

  init() {}

  init(after previous: Checkouts) { earlier = previous.all }

  var hasOutdatedIndex: Bool { own.values.contains { $0.index.isOutdated } }

  /// Why an index that was needed could not be read, by the folder of its checkout.
  var indexFailures: [WorkspacePath: String] { own.compactMapValues { $0.index.failure } }

  /// The files of ignore rules outside the workspace's own folders that could not be read.
  var unreadRules: [AbsolutePath: SystemError] {
    own.values.reduce(into: [:]) { all, checkout in all.merge(checkout.unreadRules) { first, _ in first } }
  }

  /// The rules in the root, or in a folder with a `.git`. Nil if that is a foreign checkout.
  mutating func rules(in folder: WorkspacePath, outer: GitRules, _ source: any FileSource) -> GitRules? {
    guard let checkout = source.checkout(at: folder, reusing: earlier.removeValue(forKey: folder)) else { return outer }
    all[folder] = checkout
    switch outer.checkout?.nesting(of: checkout) {
    case .plainFolder:
      return outer
    case .foreign:
      foreign.insert(folder)
      return nil
    case .submodule, nil:
      own[folder] = checkout
      return GitRules(checkout)
    }
  }
}
