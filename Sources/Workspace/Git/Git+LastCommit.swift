import Basics
import Platform
import SourceModel

extension Git {
  /// The Swift files that differ from the last commit, and what that has of them.
  func changedSources() throws(GitFailure) -> (paths: [WorkspacePath], committed: [WorkspacePath: [UInt8]]) {
    let range = RevisionRange(base: try lastCommit(), head: nil)
    let changes = try changedPaths(in: range).filter { $0.path.fileExtension == "swift" }
    let blobs = Blobs(self)
    var texts: [WorkspacePath: [UInt8]] = [:]
    for change in changes {
      guard case .blob(let id, _)? = change.before else { continue }
      texts[change.path] = (try? blobs.read(id, limit: Document.sizeLimit)).map(plainUTF8)
    }
    return (changes.map(\.path), texts)
  }

  /// The files that `git restore` would bring back just as they are.
  func restorableFiles() throws(GitFailure) -> Set<WorkspacePath> {
    // Each field is a letter, a space and a path. A file that has changed, or that git is told not to look at, is listed
    // with another letter than `H`.
    let fields = try fields(of: ["ls-files", "-z", "-v", "--cached", "--modified"])
    let doubtful = fields.filter { !$0.hasPrefix("H ") }.compactMap { $0.cut(atFirst: " ")?.after }
    return Set(Set(fields.compactMap { $0.withoutPrefix("H ") }).subtracting(doubtful).map { WorkspacePath($0) })
  }
}
