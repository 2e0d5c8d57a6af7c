import Basics
import Incremental

/// An image file, with the parts of its name that every convention needs.
final class Image {
  let path: WorkspacePath
  /// The file name without its extension.
  let stem: String
  /// The stem without a scale such as `@2x`.
  let name: String
  /// The name before and after its first dot, where swift-snapshot-testing joins a test's name and an image's.
  let testName: String
  let identifier: String
  /// iOSSnapshotTestCase leaves such copies when a test fails.
  let isFailureCopy: Bool

  init(path: WorkspacePath) {
    self.path = path
    stem = path.stem
    name = splitScale(stem).name
    let parts = name.cut(atFirst: ".")
    testName = parts?.before ?? name
    identifier = parts?.after ?? ""
    isFailureCopy = originalName(ofCopy: stem) != nil
  }

  var fileExtension: String { path.fileExtension }
}

/// The images that lie directly in one folder, in the order of their names.
final class ImageFolder: Located {
  let path: WorkspacePath
  let images: [Image]

  init(path: WorkspacePath, images: [Image]) {
    self.path = path
    self.images = images
  }

  private lazy var pathsByName = Dictionary(grouping: images.map(\.path), by: \.fileName.diskKey)

  func paths(named diskKey: String) -> [WorkspacePath] { pathsByName[diskKey] ?? [] }
}

/// The paths of a workspace's images.
package struct ImageSet {
  package private(set) var paths: Set<WorkspacePath> = []
  private var grouped: [WorkspacePath: ImageFolder] = [:]
  // What `grouped` does not show yet.
  private var added: Set<WorkspacePath> = []
  private var removed: Set<WorkspacePath> = []

  package mutating func reserveCapacity(_ count: Int) { paths.reserveCapacity(count) }

  package mutating func insert(_ path: WorkspacePath) {
    if paths.insert(path).inserted { added.insert(path) }
  }

  package mutating func remove(_ path: WorkspacePath) {
    guard paths.remove(path) != nil, added.remove(path) == nil else { return }
    removed.insert(path)
  }

  /// In the order of their paths.
  mutating func folders() -> [ImageFolder] {
    prepare()
    return Array(grouped.values).sorted(byPath: { $0.path })
  }

  mutating func folder(at path: WorkspacePath) -> ImageFolder? {
    prepare()
    return grouped[path]
  }

  /// Brings the folders that have changed up to date, which would otherwise wait until one is asked for.
  package mutating func prepare() {
    var newImages: [WorkspacePath: [Image]] = [:]
    for path in removed { newImages[path.parentFolder] = [] }
    for path in added { newImages[path.parentFolder, default: []].append(Image(path: path)) }
    for (folder, new) in newImages {
      let kept = grouped[folder]?.images.filter { !removed.contains($0.path) } ?? []
      // Within a folder the names decide, and they are shorter to compare.
      let images = (kept + new).sorted(byPath: { WorkspacePath($0.path.fileName) })
      grouped[folder] = images.isEmpty ? nil : ImageFolder(path: folder, images: images)
    }
    added = []
    removed = []
  }
}

/// The name of the image that a failed test's `failed_`, `diff_` or `reference_` copy was made from.
package func originalName(ofCopy fileName: String) -> String? {
  fileName.withoutPrefix("failed_") ?? fileName.withoutPrefix("diff_") ?? fileName.withoutPrefix("reference_")
}
