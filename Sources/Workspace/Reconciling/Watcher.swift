import Basics
import Platform
import StoryIndex

/// Learns that files may have changed: from inotify where it can, and otherwise by asking for a walk now and then.
final class Watcher {
  /// Waiting this many times as long as a walk took keeps polling at 1% of a core.
  private static let pausePerWalkTime = 100
  private static let shortestPause = 300
  /// A change shows within 2 s in a workspace of up to `filesPerLongestPause`, and in step above that.
  private static let longestPause = 1800
  private static let filesPerLongestPause = 5000

  private var setting = Settings.Watch.off
  private var inotify: Inotify?
  private var walkStart = 0
  /// Why inotify was given up.
  private(set) var failure: SystemError?
  /// When to walk again.
  private(set) var nextPoll: Int?

  var descriptor: Int32? { inotify?.descriptor }

  var name: String {
    if setting == .off { return "off" }
    return inotify == nil ? "poll" : "inotify"
  }

  func willWalk(_ setting: Settings.Watch) {
    self.setting = setting
    walkStart = System.now
    guard setting == .auto, Inotify.isAvailable, failure == nil else {
      inotify = nil
      return
    }
    if let inotify { return inotify.startRenewing() }
    do {
      inotify = try Inotify()
    } catch {
      failure = error
    }
  }

  /// Without content, it tells only of names that come and go.
  func watch(_ folder: AbsolutePath, withContent: Bool = true) {
    do {
      try inotify?.watch(folder, withContent: withContent)
    } catch {
      inotify = nil
      failure = error
    }
  }

  /// Nothing would tell of the return of a root that is missing, so then it polls too.
  func didWalk(fileCount: Int, isRootMissing: Bool) {
    inotify?.dropOthers()
    guard setting != .off, inotify == nil || isRootMissing else {
      nextPoll = nil
      return
    }
    let thriftyPause = max(Self.shortestPause, (System.now - walkStart) * Self.pausePerWalkTime)
    let promptPause = max(Self.longestPause, Self.longestPause * fileCount / Self.filesPerLongestPause)
    nextPoll = System.now + min(thriftyPause, promptPause)
  }

  func drain() -> Inotify.Notices { inotify?.drain() ?? .paths([]) }
}
