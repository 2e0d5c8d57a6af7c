import Basics
import Platform

/// The folder from which GitHub resolves paths. It may lie above the workspace.
struct RepositoryPaths {
  let root: AbsolutePath
  private let paths: PathDisplay

  init(around paths: PathDisplay) {
    self.paths = paths
    let announced = System.environment("GITHUB_WORKSPACE").map { AbsolutePath($0) }
    if let announced, paths.root.relative(to: announced) != nil {
      root = announced
    } else {
      root = paths.root
    }
  }

  /// From the checkout's root. A path outside it stays as the server gave it.
  func path(of serverPath: String) -> String { paths.absolute(serverPath).relative(to: root)?.text ?? serverPath }
}
