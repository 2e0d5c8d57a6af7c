import Basics

/// An image file, with the parts of its name that every convention needs.
final class Image {
  let path: String
  /// The file name without its extension.
  let stem: String
  /// The stem before and after its first dot, where swift-snapshot-testing joins a test's name and an image's.
  let test: String
  let identifier: String

  init(path: String) {
    (self.path, stem) = (path, path.stem)
    (test, identifier) = stem.cut(atFirst: ".") ?? (stem, "")
  }
}

/// The paths of a workspace's images.
package struct ImageSet {
  package private(set) var paths: Set<String> = []
  private var grouped: [String: [Image]]?

  /// By folder, each in name order.
  var byFolder: [String: [Image]] { grouped ?? Self.group(paths) }

  package mutating func reserveCapacity(_ count: Int) { paths.reserveCapacity(count) }

  package mutating func insert(_ path: String) { if paths.insert(path).inserted { grouped = nil } }

  package mutating func remove(_ path: String) { if paths.remove(path) != nil { grouped = nil } }

  /// Works out `byFolder` now, and keeps it until the paths change.
  package mutating func prepare() { grouped = byFolder }

  private static func group(_ paths: Set<String>) -> [String: [Image]] {
    var folders: [String: [Image]] = [:]
    for path in paths { folders[path.parentFolder, default: []].append(Image(path: path)) }
    return folders.mapValues { $0.sorted(byBytesOf: { $0.stem }) }
  }
}
