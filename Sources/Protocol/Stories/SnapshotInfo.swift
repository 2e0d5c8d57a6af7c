package struct SnapshotInfo: WireValue {
  package let path: String
  package let variant: String
  /// For people, and unique within its story.
  package let label: String
  /// Present where the file was opened, which makes this the protocol's `Image`.
  package let image: ImageInfo?
  /// The test that writes it. Present only beside `image`.
  package var recordedBy: RecorderInfo?

  package init(path: String, variant: String, label: String, image: ImageInfo? = nil, recordedBy: RecorderInfo? = nil) {
    self.path = path
    self.variant = variant
    self.label = label
    self.image = image
    self.recordedBy = recordedBy
  }

  /// Editors and most browsers cannot draw a HEIC file, so it is offered as a link.
  package var isHEIC: Bool { path.lowercased().hasSuffix(".heic") }

  private enum Key: String, WireKey {
    case path, variant, label, uri, state, width, height, scale, recordedBy
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    variant = json[Key.variant].text
    label = json[Key.label].text
    image = json[Key.state].string.map { state in
      ImageInfo(
        uri: json[Key.uri].text, state: ImageInfo.State(rawValue: state) ?? .corrupt, width: json[Key.width].int,
        height: json[Key.height].int, scale: json[Key.scale].int)
    }
    let recorder = json[Key.recordedBy]
    recordedBy = recorder.isNull ? nil : try? RecorderInfo(recorder)
  }

  package var json: JSON {
    guard let image else { return Key.object([.path: path.json, .variant: variant.json, .label: label.json]) }
    return Key.object([
      .path: path.json,
      .variant: variant.json,
      .label: label.json,
      .uri: image.uri.json,
      .state: image.state.json,
      .width: image.width.json,
      .height: image.height.json,
      .scale: image.scale.json,
      .recordedBy: recordedBy.json,
    ])
  }
}

package struct RecorderInfo: WireValue {
  /// `TagTests/testTag`.
  package let name: String
  package let location: Location

  package init(name: String, location: Location) {
    self.name = name
    self.location = location
  }

  private enum Key: String, WireKey {
    case name, location
  }

  package init(_ json: JSON) throws {
    name = json[Key.name].text
    location = try json[Key.location].decoded()
  }

  package var json: JSON { Key.object([.name: name.json, .location: location.json]) }
}

/// What opening an image showed. On the wire, its fields lie among those of its snapshot.
package struct ImageInfo: Equatable, Sendable {
  package enum State: String, WireValue {
    case ok, corrupt
    case lfsPointer = "lfs-pointer"
  }

  package let uri: String
  package let state: State
  package let width: Int?
  package let height: Int?
  package let scale: Int?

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
