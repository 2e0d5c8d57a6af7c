import Basics
import Platform

/// The commits that changed some images, under today's names and their earlier ones.
package struct ImageLog {
  package struct Commit: Sendable {
    package let id: String
    package let date: String
    package let author: String
    package let subject: String
    /// Each with today's path of its image.
    package let pairs: [(today: WorkspacePath, pair: ImagePair)]
  }

  /// Each rename takes another walk of the history.
  private static let mostRenames = 32

  /// The newest first.
  package private(set) var commits: [Commit] = []
  /// The clone lacks older commits.
  package let isShallow: Bool
  private let git: Git
  private var pairsByCommit: [String: [(today: WorkspacePath, pair: ImagePair)]] = [:]

  package init(of images: [WorkspacePath], in git: Git) throws(GitFailure) {
    self.git = git
    isShallow = try git.isShallow()
    guard !images.isEmpty, try git.head() != nil else { return }
    var walks = [(commit: "HEAD", names: Dictionary(images.map { ($0, $0) }) { first, _ in first })]
    for _ in 0..<Self.mostRenames where !walks.isEmpty {
      let current = walks
      walks = []
      for (commit, names) in current { walks += try walk(from: commit, names: names) }
    }
    commits = try describedCommits(orderedByDescent())
  }

  /// `names` gives today's path for each path at that commit. Returns where the earlier names go on.
  private mutating func walk(from commit: String, names: [WorkspacePath: WorkspacePath]) throws(GitFailure) -> [(
    commit: String, names: [WorkspacePath: WorkspacePath]
  )] {
    var names = names
    let log = try git.log(of: names.keys.sorted(), upTo: commit, onEveryBranch: false)
    let byCommit = log.grouped(by: \.commit)
    var next: [(commit: String, names: [WorkspacePath: WorkspacePath])] = []
    for id in log.map(\.commit).uniqued() {
      let changes = byCommit[id, default: []].filter { names[$0.path] != nil }
      var departed = try departedImages(in: changes)
      var earlier: [WorkspacePath: WorkspacePath] = [:]
      for change in changes {
        guard let today = names[change.path] else { continue }
        var pair = ImagePair(
          path: change.path, before: change.before.map(StoredFile.blob), after: change.after.map(StoredFile.blob))
        if change.before == nil, let place = Self.origin(of: change, among: departed) {
          let old = departed.remove(at: place)
          pair.before = old.before.map(StoredFile.blob)
          pair.oldPath = old.path
          earlier[old.path] = today
          names[change.path] = nil
        }
        pairsByCommit[id, default: []].append((today, pair))
      }
      if let parent = changes.first?.parent, !earlier.isEmpty { next.append((parent, earlier)) }
    }
    return next
  }

  /// Those that a commit removed, if it added one of ours.
  private func departedImages(in changes: [LoggedChange]) throws(GitFailure) -> [ChangedPath] {
    guard let range = changes.first(where: { $0.before == nil })?.range else { return [] }
    return try git.changes(in: range).files.filter {
      $0.after == nil && $0.before != nil && isImageName($0.path.fileName)
    }
  }

  /// One with the same bytes, or else the only one of its file name, which moved with its folder and was recorded anew.
  private static func origin(of added: LoggedChange, among departed: [ChangedPath]) -> Int? {
    let twins = departed.indices.filter { departed[$0].before == added.after }
    let likeliest = Renames.likeliest(in: twins.map { departed[$0].path }, for: added.path)
    return likeliest.map { twins[$0] }
      ?? departed.indices.filter { departed[$0].path.fileName == added.path.fileName }.only
  }

  /// Dates would not do: a rebase gives many commits the same.
  private func orderedByDescent() throws(GitFailure) -> [String] {
    String(utf8: try git.output(of: ["rev-list", "--date-order", "HEAD", "--"])).lines.filter {
      pairsByCommit[$0] != nil
    }
  }

  private func describedCommits(_ order: [String]) throws(GitFailure) -> [Commit] {
    var found: [Commit] = []
    for batch in Git.batches(of: order) {
      let options = [
        "--no-walk=unsorted", "-z", "--no-show-signature", "--no-color", "--encoding=UTF-8",
        "--format=%cI%n%aN%n%s",
      ]
      for (id, record) in zip(batch, try git.fields(of: ["log"] + options + batch + ["--"])) {
        let lines = record.utf8.split(separator: lineFeed, omittingEmptySubsequences: false).map { String(utf8: $0) }
        let commit = Commit(
          id: id, date: lines[0], author: lines[safe: 1] ?? "", subject: lines[safe: 2] ?? "",
          pairs: pairsByCommit[id] ?? [])
        found.append(commit)
      }
    }
    return found
  }
}

extension ImageLog.Commit {
  /// Fetches what a partial clone lacks.
  package func changes(store: ImageStore, noise: Int, task: BackgroundTask) throws -> [ImageChange] {
    try Git.prefetch(pairs.flatMap { [$0.pair.before, $0.pair.after] }.compactMap { $0?.blob })
    return try ImageComparer(store: store, noise: noise).changes(of: pairs.map(\.pair), task: task)
  }
}
