import Basics
import Platform
import SourceModel

extension Git {
  /// What the last commit has of the Swift files that have changed since.
  func committedSources() throws(GitFailure) -> [WorkspacePath: [UInt8]] {
    let blobs = Blobs(self)
    var texts: [WorkspacePath: [UInt8]] = [:]
    for change in try trackedChanges(since: lastCommit()) where change.path.fileExtension == "swift" {
      guard case .blob(let id, _)? = change.before else { continue }
      texts[change.path] = (try? blobs.read(id, limit: Document.sizeLimit)).map(plainUTF8)
    }
    return texts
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
