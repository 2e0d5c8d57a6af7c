import Basics
import Platform
import StoryIndex

/// Learns that files may have changed: from inotify where it can, and otherwise by asking for a walk now and then.
final class Watcher {
  private var setting = Settings.Watch.off
  private var inotify: Inotify?
  /// Why inotify was given up.
  private(set) var failure: SystemError?
  /// When to walk again.
  private(set) var nextPoll: Int?
  private var walkStart = 0

  var descriptor: Int32? { inotify?.descriptor }

  var name: String { setting == .off ? "off" : inotify == nil ? "poll" : "inotify" }

  func willWalk(_ setting: Settings.Watch) {
    (self.setting, walkStart) = (setting, System.now)
    guard setting == .auto, Inotify.isAvailable, failure == nil else {
      inotify = nil
      return
    }
    do { if inotify == nil { inotify = try Inotify() } } catch { failure = error }
  }

  func watch(_ folder: String) { watch(folder, withContent: true) }

  func watchNames(in folder: String) { watch(folder, withContent: false) }

  private func watch(_ folder: String, withContent: Bool) {
    do { try inotify?.watch(folder, withContent: withContent) } catch { (inotify, failure) = (nil, error) }
  }

  /// `isBlind` says that something to watch does not exist, so that nothing would tell of its return.
  func didWalk(fileCount: Int, isBlind: Bool) {
    inotify?.dropOthers()
    guard setting != .off, inotify == nil || isBlind else {
      nextPoll = nil
      return
    }
    // Walking should take 1% of the time, but a change shows within 2 s up to 5,000 files, and in step above that.
    let longest = max(1800, fileCount * 36 / 100)
    nextPoll = System.now + min(max(300, (System.now - walkStart) * 100), longest)
  }

  /// The absolute paths that may have changed, or nil if anything may have.
  func drain() -> Set<String>? { inotify.map { $0.drain() } ?? [] }
}
