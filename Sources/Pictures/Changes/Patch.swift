/// What changed in a region, without its place.
struct Patch: Sendable {
  /// Of 255. No pixel of a faint change differs by more.
  static let faintLimit: Float = 32
  /// A larger change is like another only if it is the same in every pixel. This bounds the memory for each image.
  static let mostDots = 16_000
  /// Of 255. Light text on a dark ground is drawn bolder, by up to this much of a pixel.
  private static let inkTolerance: Float = 64
  /// A button that lay on a photo stays when the photo goes, and blends with the background.
  private static let nearlyAll = 0.9

  let size: PixelSize
  private(set) var hash = 0
  private(set) var isFaint = true
  /// Whether nearly all of its changed pixels had, or have, the colour that lies around it.
  private(set) var wasBlank = false
  private(set) var isBlank = false
  /// They are the same on any background that shows only where nothing changed. Empty where there would be too many.
  private var differences = Dots()
  /// How much of each pixel an `Ink` covers, if the region has one.
  private var shapes: (old: Dots, new: Dots)?

  var dotCount: Int { differences.count + (shapes.map { $0.old.count + $0.new.count } ?? 0) }

  /// Too few and too faint to have a shape, so all specks are alike.
  var isSpeck: Bool { isFaint && (1..<Region.fewestPixelsOfShape).contains(differences.count) }

  init(_ region: Region, mostDots: Int) {
    size = region.box.size
    let around = region.coloursAround
    let background = around.first
    let staying = Set(around)
    var hasher = Hasher()
    var counts = (all: 0, wasBlank: 0, isBlank: 0)
    region.forEachRun { row, columns, old, new in
      let difference = Shade(of: new) - Shade(of: old)
      let x = columns.lowerBound - region.box.columns.lowerBound
      let y = row - region.box.rows.lowerBound
      hasher.combine(x &+ y << 20 &+ columns.count << 40)
      hasher.combine(UInt64(old) << 32 | UInt64(new))
      // On a new background, a shape that came leaves the same pixels unchanged as one that went.
      hasher.combine(staying.contains(old))
      isFaint = isFaint && difference.magnitude <= Self.faintLimit
      counts.all += columns.count
      if old == background { counts.wasBlank += columns.count }
      if new == background { counts.isBlank += columns.count }
      if counts.all <= mostDots { differences.add(difference, row: y, columns: x..<x + columns.count) }
    }
    if counts.all > mostDots { differences = Dots() }
    hash = hasher.finalize()
    wasBlank = Double(counts.wasBlank) >= Double(counts.all) * Self.nearlyAll
    isBlank = Double(counts.isBlank) >= Double(counts.all) * Self.nearlyAll
    guard !isFaint, size.area <= mostDots, let ink = background.flatMap({ Ink(of: region, on: $0) }) else { return }
    shapes = (ink.shape(in: region.box, of: region.band.old), ink.shape(in: region.box, of: region.band.new))
  }

  /// Whatever went blank has left nothing to overlook.
  func isLike(_ other: Patch) -> Bool {
    guard size.isNear(other.size), isFaint == other.isFaint else { return false }
    if isBlank && other.isBlank || differences.isLike(other.differences, within: Self.faintLimit) { return true }
    guard let shapes, let others = other.shapes else { return false }
    return shapes.old.isLike(others.old, within: Self.inkTolerance)
      && shapes.new.isLike(others.new, within: Self.inkTolerance)
  }
}
