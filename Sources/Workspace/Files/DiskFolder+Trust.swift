import Basics
import Platform

// Telling what came with a repository from what its user made.
extension DiskFolder {
  /// Whether git tracks this path, or a file in it. Nil outside a checkout, and where its index cannot be read.
  static func isTracked(_ path: AbsolutePath) -> Bool? {
    guard let checkout = DiskFolder(path.parentFolder).checkout(at: .root) else { return nil }
    let isTracked = checkout.tracks(WorkspacePath(path.fileName))
    return checkout.index.failure == nil ? isTracked : nil
  }

  /// A symbolic link on the way to `path` that may have come with the repository, and that leads out of the workspace
  /// or into `.git`. Whoever made it would choose where our output goes.
  package func untrustedLink(onWayTo path: AbsolutePath) -> AbsolutePath? {
    ([path] + path.ancestors).reversed().first { step in
      guard FileSystem.stamp(of: step)?.type == .link, !root.isInside(step) else { return false }
      guard Self.isTracked(step) ?? (self.path(of: step) != nil) else { return false }
      guard let target = FileSystem.realPath(step)?.relative(to: realRoot) else { return true }
      return target.names.contains { $0.diskKey == ".git" }
    }
  }
}
