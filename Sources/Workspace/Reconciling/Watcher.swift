import Basics
import Platform
import StoryIndex

/// Learns that files may have changed: from inotify where it can, and otherwise by asking for a walk now and then.
final class Watcher {
  /// Waiting this many times the processor time of a walk keeps polling under 1% of a core, in a tree of any size.
  private static let pausePerWalkTime = 150
  private static let microsecondsPerMillisecond = 1000
  private static let shortestPause = 500
  /// While the editor reports changes, polling only catches what that misses.
  private static let shortestPauseWithEditor = 30_000

  private var setting = Settings.Watch.off
  private var inotify: Inotify?
  private var walkStart = 0
  /// Why inotify was given up.
  private(set) var failure: SystemError?
  /// Nil while there is no need to poll.
  private var lastPoll: (time: Int, pause: Int, isRootMissing: Bool)?

  var descriptor: Int32? { inotify?.descriptor }

  var name: String {
    if setting == .off { return "off" }
    return inotify == nil ? "poll" : "inotify"
  }

  func willWalk(_ setting: Settings.Watch) {
    self.setting = setting
    walkStart = System.threadTime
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

  /// Nothing would report the return of a root that is missing, so then it polls too.
  func didWalk(isRootMissing: Bool) {
    inotify?.dropOthers()
    guard setting != .off, inotify == nil || isRootMissing else {
      lastPoll = nil
      return
    }
    let pause = (System.threadTime - walkStart) * Self.pausePerWalkTime / Self.microsecondsPerMillisecond
    lastPoll = (System.now, max(Self.shortestPause, pause), isRootMissing)
  }

  /// When to walk again.
  func nextPoll(editorWatches: Bool) -> Int? {
    guard let lastPoll else { return nil }
    let isRare = editorWatches && !lastPoll.isRootMissing
    return lastPoll.time + (isRare ? max(lastPoll.pause, Self.shortestPauseWithEditor) : lastPoll.pause)
  }

  func drain() -> Inotify.Notices { inotify?.drain() ?? .paths([]) }
}
