/// The way in which a picture changed, wherever that was.
package struct ChangeShape: Sendable {
  /// By how much it grew. Either may be negative.
  let growth: PixelSize
  /// By how much content was pushed down or right, at each place.
  let rowShifts: Set<Int>
  let columnShifts: Set<Int>
  private(set) var recolourings: Set<Recolouring> = []
  private(set) var patches: [Patch] = []
  /// Around all that changed, in the new version.
  package private(set) var box: PixelBox?

  init(_ old: Bitmap, _ new: Bitmap, noise: Int) {
    let pair = AlignedPair(old, new)
    growth = PixelSize(width: new.width - old.width, height: new.rows.count - old.rows.count)
    rowShifts = Self.shifts(pair.rowSeams)
    columnShifts = Set(
      Dictionary(grouping: pair.columnSeams, by: \.rows).values.flatMap { Self.shifts($0.map(\.seam)) })
    var spareDots = Patch.mostDots
    for region in pair.bands.flatMap({ Region.all(in: $0, noise: noise) }) {
      box = region.band.place(of: region.box).union(box)
      if let found = Recolouring.explaining(region) {
        recolourings.formUnion(found)
        continue
      }
      let patch = Patch(region, mostDots: spareDots)
      guard !patches.contains(where: { $0.hash == patch.hash }) else { continue }
      spareDots -= patch.dotCount
      patches.append(patch)
    }
    for seam in pair.seamBoxes(in: PixelSize(width: new.width, height: new.rows.count)) { box = seam.union(box) }
  }

  /// In a frame of fixed size, the largest seam only gives back what the others take.
  private static func shifts(_ seams: [Alignment.Seam]) -> Set<Int> {
    var growths = seams.map(\.growth)
    if growths.reduce(0, +) == 0,
      let largest = growths.indices.max(by: { (abs(growths[$0]), $0) < (abs(growths[$1]), $1) })
    {
      growths.remove(at: largest)
    }
    return Set(growths)
  }
}
