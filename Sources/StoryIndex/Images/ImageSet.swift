import Basics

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

  init(path: WorkspacePath) {
    self.path = path
    stem = path.stem
    name = splitScale(stem).name
    let parts = name.cut(atFirst: ".")
    testName = parts?.before ?? name
    identifier = parts?.after ?? ""
  }

  var fileExtension: String { path.fileExtension }

  /// iOSSnapshotTestCase leaves such copies when a test fails.
  var isFailureCopy: Bool { originalName(ofCopy: stem) != nil }
}

/// The images that lie directly in one folder, in the order of their names.
struct ImageFolder {
  let path: WorkspacePath
  var images: [Image]
}

/// The paths of a workspace's images.
package struct ImageSet {
  package private(set) var paths: Set<WorkspacePath> = []
  private var grouped: [ImageFolder]?

  /// In the order of their paths.
  var folders: [ImageFolder] { grouped ?? Self.group(paths) }

  package mutating func reserveCapacity(_ count: Int) { paths.reserveCapacity(count) }

  package mutating func insert(_ path: WorkspacePath) {
    if paths.insert(path).inserted { grouped = nil }
  }

  package mutating func remove(_ path: WorkspacePath) {
    if paths.remove(path) != nil { grouped = nil }
  }

  /// Works out `folders` now, and keeps them until the paths change.
  package mutating func prepare() { grouped = folders }

  private static func group(_ paths: Set<WorkspacePath>) -> [ImageFolder] {
    var images: [WorkspacePath: [Image]] = [:]
    for path in paths { images[path.parentFolder, default: []].append(Image(path: path)) }
    let folders = images.map { folder, own in
      // Within a folder the names decide, and they are shorter to compare.
      ImageFolder(path: folder, images: own.sorted(byPath: { WorkspacePath($0.path.fileName) }))
    }
    return folders.sorted(byPath: { $0.path })
  }
}

/// The name of the image that a failed test's `failed_`, `diff_` or `reference_` copy was made from.
package func originalName(ofCopy fileName: String) -> String? {
  fileName.withoutPrefix("failed_") ?? fileName.withoutPrefix("diff_") ?? fileName.withoutPrefix("reference_")
}
