import Basics
import StoryProtocol

package typealias ProgressHandler = (_ done: Int, _ total: Int) -> Void

/// What a catalog or a report needs of the command that asks for it.
package protocol SiteHost {
  var client: Client { get }
  /// The workspace's.
  var root: AbsolutePath { get }

  /// Every story as `stories/show` gives it. One that is deleted meanwhile is left out.
  func storiesInFull(ids: [String], progress: ProgressHandler) -> [StoryInfo]
  /// The sources that could not be read, with a warning for each.
  func reportUnread() throws -> [UnreadInfo]
  func describeEmptySearch(for query: String) throws -> String
  func note(_ text: String)
  /// An empty text clears it.
  func showProgress(_ text: String)
}
