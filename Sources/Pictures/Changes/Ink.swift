/// The few colours in which both versions of a region are drawn on their background, as text and icons are.
///
/// Measured by how much of each pixel they cover, a change of shape is the same in the light and the dark appearance.
struct Ink {
  /// Of 255. Blended edges stray this far from their colour.
  private static let tolerance: Float = 12
  /// A label, and an icon beside it.
  private static let mostColours = 2

  private let background: Shade
  /// From the background to each colour.
  private var contrasts: [Shade] = []

  /// Nil for a region with more colours, or in which a colour came or went.
  init?(of region: Region, on background: Pixel) {
    var old = Set<Pixel>()
    var new = Set<Pixel>()
    region.forEachRun { _, _, before, after in
      old.insert(before)
      new.insert(after)
    }
    guard let before = Ink(drawing: old, on: background), let after = Ink(drawing: new, on: background),
      before.hasColours(of: after), after.hasColours(of: before),
      let both = Ink(drawing: old.union(new), on: background)
    else { return nil }
    self = both
  }

  private init?(drawing pixels: Set<Pixel>, on background: Pixel) {
    let ground = Shade(of: background)
    self.background = ground
    let offsets = pixels.sorted().map { Shade(of: $0) - ground }
    while let strongest = offsets.filter({ !draws($0) }).max(by: { $0.magnitude < $1.magnitude }) {
      guard contrasts.count < Self.mostColours else { return nil }
      // On a clear background, the alpha tells the whole colour.
      contrasts.append(background == 0 ? strongest * (Float(UInt8.max) / strongest.w) : strongest)
    }
    guard contrasts.contains(where: { $0.magnitude > Patch.faintLimit }) else { return nil }
  }

  /// How much of each pixel it covers.
  func shape(in box: PixelBox, of rows: [Bitmap.Row]) -> Dots {
    var dots = Dots()
    for (y, row) in rows[box.rows].enumerated() {
      for (x, pixel) in row[box.columns].enumerated() {
        let share = fit(Shade(of: pixel) - background).share
        guard share > 0 else { continue }
        dots.add(Shade(repeating: share * Float(UInt8.max)), row: y, columns: x..<x + 1)
      }
    }
    return dots
  }

  /// A thinner line is paler, so half the strength will do.
  private func hasColours(of other: Ink) -> Bool { other.contrasts.allSatisfy { draws($0 / 2) } }

  private func draws(_ offset: Shade) -> Bool { fit(offset).error <= Self.tolerance }

  /// The share of a pixel, from 0 to 1, that the best of the colours would have to cover.
  private func fit(_ offset: Shade) -> (share: Float, error: Float) {
    var best = (share: Float(0), error: offset.magnitude)
    for contrast in contrasts {
      let share = min(max(offset.dot(contrast) / contrast.dot(contrast), 0), 1)
      let error = (offset - contrast * share).magnitude
      if error < best.error { best = (share, error) }
    }
    return best
  }
}
