import Basics

package struct SnapshotInfo: WireValue {
  package let path: String
  package let variant: String
  /// For people, and unique within its story.
  package let label: String
  /// Present where the file was opened, which makes this the protocol's `Image`.
  @Flattened package var image: ImageInfo?

  package init(path: String, variant: String, label: String, image: ImageInfo? = nil) {
    self.path = path
    self.variant = variant
    self.label = label
    self.image = image
    self.image?.isDark = ImageInfo.isDark(label: label)
  }

  /// Editors and most browsers cannot draw a HEIC file, so it is offered as a link.
  package var isHEIC: Bool { path.lowercased().hasSuffix(".heic") }
}

package struct RecorderInfo: WireValue {
  /// `TagTests/testTag`.
  package let name: String
  package let location: Location

  package init(name: String, location: Location) {
    self.name = name
    self.location = location
  }
}

/// What opening an image showed.
package struct ImageInfo: WireValue {
  package enum State: String, WireValue {
    case ok, corrupt
    case lfsPointer = "lfs-pointer"
  }

  package let uri: String
  package let state: State
  package let width: Int?
  package let height: Int?
  package let scale: Int?
  /// The test that writes it.
  package var recordedBy: RecorderInfo?
  fileprivate var isDark = false

  /// Whether its clear pixels need a dark background. Many snapshots have none of their own.
  package static func isDark(label: String) -> Bool { ["dark", "night"].contains(where: label.lowercased().includes) }

  package init(uri: String, state: State, width: Int?, height: Int?, scale: Int?) {
    self.uri = uri
    self.state = state
    self.width = width
    self.height = height
    self.scale = scale
  }

  /// The size on a device, in points.
  package var points: (width: Int, height: Int)? {
    guard let width, let height else { return nil }
    return (points(fromPixels: width), points(fromPixels: height))
  }

  /// The size, or why there is none.
  package var summary: String {
    switch state {
    case .ok: sizeInPixels
    case .lfsPointer: "recorded, not downloaded (Git LFS)"
    case .corrupt: "corrupt: not a readable image"
    }
  }

  private var sizeInPixels: String {
    guard let width else { return "size not recorded" }
    let size = "\(width)×\(height ?? 0) px"
    guard let scale, scale > 1 else { return size }
    return "\(size) @\(scale)x"
  }

  /// Rounded to the nearest, and at least one.
  private func points(fromPixels pixels: Int) -> Int {
    let scale = max(scale ?? 1, 1)
    return max(1, (pixels + scale / 2) / scale)
  }
}
