import Basics
import Pictures
import Platform
import StoryIndex
import Threads

/// Compares pairs of images on all cores. Each core holds one pair at a time.
package struct ImageComparer: Sendable {
  /// One side of a pair, after it was read.
  private struct Version {
    let content: ImageContent
    var size: PixelSize?
    var scale: Int?
    /// Why it is no picture.
    var fault: String?
  }

  private let store: ImageStore
  private let noise: Int

  package init(store: ImageStore, noise: Int) {
    self.store = store
    self.noise = noise
  }

  package func changes(of pairs: [ImagePair], task: BackgroundTask, meanwhile: () throws -> Void = {}) throws
    -> [ImageChange]
  {
    let queue = WorkQueue(smallestBacklog: 1) { (pair: ImagePair) in task.isCancelled ? nil : change(of: pair) }
    task.report(done: 0, total: pairs.count)
    queue.add(pairs)
    try meanwhile()
    let changes = queue.finish { task.report(done: $0 + 1, total: pairs.count) }
    try task.stopIfCancelled()
    return changes.compactMap { $0 }
  }

  private func change(of pair: ImagePair) -> ImageChange {
    let before = pair.before.map { version($0, path: pair.oldPath ?? pair.path) }
    let after = pair.after.map { version($0, path: pair.path) }
    var change = ImageChange(pair: pair, before: before?.size, after: after?.size, scale: after?.scale ?? before?.scale)
    switch (before, after) {
    case (_, nil): change.status = .removed
    case (nil, let after?):
      change.status = .added
      if let fault = after.fault { change.markUnreadable(.after, because: fault) }
    case (let before?, let after?):
      let isRenamed = pair.oldPath != nil && before.content.isSame(as: after.content)
      if isRenamed { change.status = .renamed } else { compare(before, after, into: &change) }
    }
    return change
  }

  private func version(_ file: StoredFile, path: WorkspacePath) -> Version {
    var version: Version
    do {
      version = Version(content: try store.content(of: file))
    } catch {
      return Version(content: .bytes([]), fault: error.description)
    }
    guard case .bytes(let bytes) = version.content else { return version }
    switch ImageHeader(whole: bytes) {
    case .picture(let width, let height, let density):
      version.size = PixelSize(width: width, height: height)
      version.scale = scale(ofImage: path, density: density)
    case .heic(let width, let height):
      if let width, let height { version.size = PixelSize(width: width, height: height) }
      version.scale = scale(ofImage: path)
    case .lfsPointer: version.fault = "it is a damaged Git LFS pointer"
    case .corrupt(let reason): version.fault = reason
    }
    return version
  }

  private func compare(_ before: Version, _ after: Version, into change: inout ImageChange) {
    if let fault = after.fault { return change.markUnreadable(.after, because: fault) }
    if let fault = before.fault { return change.markUnreadable(.before, because: fault) }
    guard !before.content.isSame(as: after.content) else {
      change.status = .identical
      change.changedPixels = 0
      change.hasSameBytes = true
      return
    }
    guard case .bytes(let old) = before.content, case .bytes(let new) = after.content else {
      change.note = "compared by bytes, since Git LFS has not downloaded it"
      return
    }
    guard old.starts(with: PNGFile.signature), new.starts(with: PNGFile.signature) else {
      change.note = "compared by bytes, since JPEG and HEIC are not decoded"
      return
    }
    do {
      let pair = try PNGPair(before: old, after: new, noise: noise)
      let (difference, shape) = try pair.differenceWithShape()
      change.shape = shape
      change.record(difference)
      if pair.changesProfile { change.note = "the colour profile changed" }
    } catch {
      change.markUnreadable(error.side, because: error.reason)
    }
  }
}

extension ImageChange {
  fileprivate mutating func markUnreadable(_ side: PNGPair.Side, because reason: String) {
    status = .unreadable
    note = "the \(side == .before ? "old" : "new") image cannot be read: \(reason)"
  }

  fileprivate mutating func record(_ difference: PNGPair.Difference) {
    switch difference {
    case .resized:
      box = shape?.box
    case .changed(let pixels, let around):
      changedPixels = pixels
      box = around
    case .noise:
      status = .noise
      changedPixels = 0
    case .identical:
      status = .identical
      changedPixels = 0
    }
  }
}
