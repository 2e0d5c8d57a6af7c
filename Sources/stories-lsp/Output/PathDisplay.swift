import Basics
import StoryProtocol

/// Turns the server's paths into those that a user can open.
///
/// The server's are relative to the workspace's root, or absolute if they lie outside it.
struct PathDisplay {
  let root: AbsolutePath
  let workingFolder: AbsolutePath

  /// A path as the server would write it.
  func forServer(_ path: AbsolutePath) -> String { path.relative(to: root)?.text ?? path.text }

  func absolute(_ serverPath: String) -> AbsolutePath {
    if serverPath.hasPrefix("/") { return AbsolutePath(serverPath) }
    return root.appendingPath(serverPath).normalizedPath
  }

  /// A path as it opens from the current folder: relative inside the workspace, absolute outside it.
  func shown(_ serverPath: String) -> String {
    guard !serverPath.hasPrefix("/"), let here = workingFolder.relative(to: root) else {
      return absolute(serverPath).text
    }
    if here.isRoot { return serverPath.nonEmpty ?? "." }
    let names = WorkspacePath(serverPath).names
    let shared = sharedPrefixCount(here.names, names)
    let climb = Array(repeating: "..", count: here.names.count - shared)
    return (climb + names.dropFirst(shared)).joined(separator: "/").nonEmpty ?? "."
  }

  /// `path:line:column`.
  func place(_ location: Location) -> String {
    let path = URI.path(of: location.uri).map { forServer(AbsolutePath($0)) } ?? location.uri
    let start = location.range.start
    return "\(shown(path)):\(start.lineFromOne):\(start.columnFromOne)"
  }

  /// Where a jump to the story lands.
  func place(of story: StoryInfo) -> String {
    place(Location(uri: story.location.uri, range: story.selectionRange))
  }
}
