import Basics
import Pictures
import Platform
import ResultBundles
import SourceModel
import StoryIndex
import Threads

/// Decides whether failed tests' images may replace their references in one workspace.
package struct Acceptance: Sendable {
  package enum Decision: Sendable {
    case replace(ChangeSet.Replacement)
    /// The reference has these bytes already.
    case skip
    /// The reason fits after the image's name.
    case refuse(String)
  }

  private let folder: DiskFolder
  private let committed: Set<WorkspacePath>
  private let newer: Set<WorkspacePath>
  private let force: Bool
  private let noise: Int
  private let store: ImageStore

  /// `committed` are the references that git can bring back, and `newer` those committed after their image was made.
  package init(
    in folder: DiskFolder, committed: Set<WorkspacePath>, newer: Set<WorkspacePath>, force: Bool, noise: Int
  ) {
    self.folder = folder
    self.committed = committed
    self.newer = newer
    self.force = force
    self.noise = noise
    store = ImageStore(root: folder.root)
  }

  /// In the order of the pairs. They are decoded on all cores.
  package func decisions(for pairs: [(image: AbsolutePath, reference: WorkspacePath)]) -> [Decision] {
    let queue = WorkQueue(smallestBacklog: 1) { (pair: (image: AbsolutePath, reference: WorkspacePath)) in
      do throws(SystemError) {
        return try decision(toReplace: pair.reference, with: pair.image)
      } catch {
        return Decision.refuse("it, or its reference, cannot be read: \(error)")
      }
    }
    queue.add(pairs)
    return queue.finish()
  }

  private func decision(toReplace path: WorkspacePath, with image: AbsolutePath) throws(SystemError) -> Decision {
    let new = try ResultBundle.readImage(at: image, limit: ImageStore.sizeLimit)
    if let damage = Self.damage(of: new.bytes) { return .refuse("it cannot be read: \(damage)") }
    guard folder.stamp(of: path) != nil else {
      return .replace(ChangeSet.Replacement(path: path, source: image, recordedAt: new.stamp.modified, replaced: nil))
    }
    let old = try FileSystem.read(folder.absolute(path))
    if old.bytes == new.bytes { return .skip }
    if failedAgainstAnother(image, than: path) {
      return .refuse("its `reference_` copy shows that it failed against an earlier \(path); run the test again")
    }
    if newer.contains(path), !force {
      return .refuse("it was recorded before the last commit of \(path); run the test again, or add `--force`")
    }
    let isCommitted = committed.contains(path)
    if !isCommitted, !force, new.stamp.modified < old.stamp.modified {
      return .refuse("it is older than \(path), which is not committed; run the test again, or add `--force`")
    }
    var replacement = ChangeSet.Replacement(
      path: path, source: image, recordedAt: new.stamp.modified, replaced: fingerprint(old.bytes))
    if !isCommitted { replacement.backup = Backups.path(for: path, withFingerprint: fingerprint(old.bytes)) }
    return .replace(replacement)
  }

  /// Of a JPEG or a HEIC, only the structure is checked.
  private static func damage(of bytes: [UInt8]) -> String? {
    switch ImageHeader(whole: bytes) {
    case .corrupt(let reason): return reason
    case .lfsPointer: return "it is a Git LFS pointer"
    case .picture, .heic: break
    }
    guard bytes.starts(with: PNGFile.signature) else { return nil }
    do {
      try PNGFile(bytes).verify()
      return nil
    } catch {
      return error.reason
    }
  }

  /// iOSSnapshotTestCase encodes the reference anew for its copy, so only other pixels prove anything.
  private func failedAgainstAnother(_ image: AbsolutePath, than path: WorkspacePath) -> Bool {
    guard let name = image.fileName.withoutPrefix("failed_") else { return false }
    let copy = image.parentFolder.appendingPath("reference_" + name)
    return store.haveSamePixels(copy, folder.absolute(path), noise: noise) == false
  }
}
