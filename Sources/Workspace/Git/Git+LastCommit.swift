import Basics
import Platform

extension Git {
  /// Those of the files that the last commit has just as they are, so that git can bring them back.
  package func committedFiles(among paths: [WorkspacePath]) throws(GitFailure) -> Set<WorkspacePath> {
    let byFolder = paths.grouped(by: \.parentFolder)
    let byTop = Array(byFolder.keys).grouped { folder in
      ([folder] + folder.ancestors).first { submodule(at: $0) != nil } ?? .root
    }
    var committed: Set<WorkspacePath> = []
    for (top, folders) in byTop {
      let own = folders.flatMap { byFolder[$0] ?? [] }.compactMap { $0.relative(to: top) }
      committed.formUnion(try Git(in: root.appendingPath(top)).ownCommittedFiles(among: own).map(top.appendingPath))
    }
    return committed
  }

  private func ownCommittedFiles(among paths: [WorkspacePath]) throws(GitFailure) -> Set<WorkspacePath> {
    // Each field is a letter, a space and a path. A file that has changed, or that git is told not to look at, is listed
    // with another letter than `H`.
    let listed = try fields(of: ["ls-files", "-z", "-v", "--cached", "--modified"])
    let doubtful = listed.filter { !$0.hasPrefix("H ") }.compactMap { $0.cut(atFirst: " ")?.after }
    let options = ["-z", "--cached", "--name-only", "--relative"]
    let staged = try fields(of: ["diff-index"] + options + [try lastCommit().id, "--"])
    let wanted = Set(paths.map(\.text.diskKey))
    let tracked = listed.compactMap { $0.withoutPrefix("H ") }.filter { wanted.contains($0.diskKey) }
    var disk = DiskSpelling(DiskFolder(root))
    let unchanged = Set(tracked).subtracting(doubtful + staged).compactMap { disk.spelling(of: WorkspacePath($0)) }
    return Set(unchanged).intersection(paths)
  }

  /// Whether the index or a commit of the repository around this path has ever had it. False outside a repository.
  static func hasEverTracked(_ path: AbsolutePath, since revision: Revision?) throws(GitFailure) -> Bool {
    let folder = path.ancestors.first { FileSystem.stamp(of: $0, followingLink: true)?.type == .folder } ?? .root
    let git = Git(in: folder)
    let pathspec = ["--", path.relative(to: folder)?.text ?? path.text]
    // A submodule does not have the revision, and a new repository has no `HEAD`.
    let search = ["rev-list", "-1", "--full-history", "--ignore-missing", "HEAD"] + [revision?.id].compactMap { $0 }
    do throws(GitFailure) {
      if try git.line(of: search + pathspec) != nil { return true }
      return try git.line(of: ["ls-files"] + pathspec) != nil
    } catch {
      guard error.isAbsence else { throw error }
      return false
    }
  }
}
