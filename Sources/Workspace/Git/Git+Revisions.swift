import Basics

/// A state of the repository that git has stored.
package struct Revision: Sendable {
  /// Of a commit or a tree. Only this is ever passed on to git, never what the user typed.
  package let id: String
  /// For people.
  package let name: String
}

/// The two ends of a comparison.
package struct RevisionRange: Sendable {
  package let base: Revision
  /// Nil for the work tree.
  package let head: Revision?
}

// From what a user types to revisions.
extension Git {
  private static let shortIDLength = 9

  /// Reads the operands as `git diff` does.
  package func range(base: String?, head: String?) throws(GitFailure) -> RevisionRange {
    guard let base else { return RevisionRange(base: try lastCommit(), head: try head.map(revision)) }
    guard let ends = base.cut(atFirst: "...") ?? base.cut(atFirst: "..") else {
      return RevisionRange(base: try revision(base), head: try head.map(revision))
    }
    guard head == nil else { throw GitFailure("`\(base)` names both ends already; leave out the second revision.") }
    let left = try revision(ends.before.nonEmpty ?? "HEAD")
    let right = try revision(ends.after.nonEmpty ?? "HEAD")
    return RevisionRange(base: base.includes("...") ? try forkPoint(of: left, right) : left, head: right)
  }

  package func revision(_ text: String) throws(GitFailure) -> Revision {
    guard let id = try commit(named: text) else {
      let advice = try shallowAdvice() ?? "Check its spelling; a remote's branch is `origin/NAME`, once it is fetched."
      throw GitFailure("There is no revision `\(text)`. \(advice)")
    }
    let shortID = String(id.prefix(Self.shortIDLength))
    return Revision(id: id, name: id.hasPrefix(text) ? shortID : "\(text) (\(shortID))")
  }

  /// `HEAD`, or an empty tree before the first commit.
  package func lastCommit() throws(GitFailure) -> Revision {
    if try commit(named: "HEAD") != nil { return try revision("HEAD") }
    return try emptyTree()
  }

  /// Nil before the first commit.
  func head() throws(GitFailure) -> Revision? {
    try line(of: ["rev-parse", "--verify", "--quiet", "HEAD"]).map { Revision(id: $0, name: "HEAD") }
  }

  func emptyTree() throws(GitFailure) -> Revision {
    Revision(id: try line(of: ["hash-object", "-t", "tree", "/dev/null"]) ?? "", name: "the empty repository")
  }

  private func commit(named text: String) throws(GitFailure) -> String? {
    // No revision starts with a dash, and git would take it for an option.
    guard !text.isEmpty, !text.hasPrefix("-"), !text.utf8.contains(0) else { return nil }
    guard let id = try line(of: ["rev-parse", "--verify", "--quiet", text]), id.isObjectID else { return nil }
    guard let tagged = try line(of: ["rev-parse", "--verify", "--quiet", id + "^{}"]) else { return nil }
    return try line(of: ["cat-file", "-t", tagged]) == "commit" ? tagged : nil
  }

  private func forkPoint(of left: Revision, _ right: Revision) throws(GitFailure) -> Revision {
    guard let id = try line(of: ["merge-base", left.id, right.id]) else {
      let advice = try shallowAdvice() ?? "Name the two revisions without `...`."
      throw GitFailure("\(left.name) and \(right.name) have no commit in common. \(advice)")
    }
    return id == left.id ? left : Revision(id: id, name: "\(id.prefix(Self.shortIDLength)), the fork from \(left.name)")
  }

  /// The path of its folder from the top of the repository, with a slash at the end unless it is empty.
  func prefix() throws(GitFailure) -> String { try line(of: ["rev-parse", "--show-prefix"]) ?? "" }

  func isShallow() throws(GitFailure) -> Bool { try line(of: ["rev-parse", "--is-shallow-repository"]) == "true" }

  /// Nil unless the clone is shallow.
  private func shallowAdvice() throws(GitFailure) -> String? {
    guard try isShallow() else { return nil }
    return "This clone is shallow: run `git fetch --unshallow`, or in GitHub Actions check out with `fetch-depth: 0`."
  }
}
