/// One colour that became another, while every shape stayed as it was.
struct Recolouring: Hashable, Sendable {
  /// Of 255. Blending rounds, and so does each of the two recordings.
  private static let tolerance: Float = 3
  private static let rounding: Float = 1
  /// A pixel that is covered less than this says too little of its colour.
  private static let leastShare: Float = 0.5
  /// With more than this in one region, nearly any change could be explained.
  private static let mostInRegion = 3
  /// An edge blends two colours in at most 255 ways.
  private static let mostColourPairs = 2048

  let old: Pixel
  let new: Pixel
  /// What lies around it, if anything does.
  private var background: Pixel?

  var difference: Shade { Shade(of: new) - Shade(of: old) }

  /// Nil unless they explain every changed pixel of the region.
  static func explaining(_ region: Region) -> [Recolouring]? {
    var pairs: [Recolouring: Int] = [:]
    var pixels = 0
    region.forEachRun { _, columns, old, new in
      pixels += columns.count
      if pairs.count <= mostColourPairs { pairs[Recolouring(old: old, new: new), default: 0] += columns.count }
    }
    guard pixels >= Region.fewestPixelsOfShape, pairs.count <= mostColourPairs else { return nil }
    var found: [Recolouring] = []
    let ranked = strongestFirst(pairs.keys)
    for pair in ranked where !found.contains(where: { $0.share(in: pair) != nil }) {
      // One part that gets lighter and another that gets darker is how a moved edge looks.
      guard found.count < mostInRegion, found.allSatisfy({ $0.difference.dot(pair.difference) >= 0 }) else {
        return nil
      }
      // By rounding, a pixel on an edge can differ more than the colour itself does.
      let equals = ranked.filter { ($0.difference - pair.difference).magnitude <= rounding }
      found.append(equals.max { pairs[$0, default: 0] < pairs[$1, default: 0] } ?? pair)
    }
    // Where a colour also stays beside the change, a shape has come or gone.
    let around = region.coloursAround
    guard !found.contains(where: { around.contains($0.old) || around.contains($0.new) }) else { return nil }
    return found.map { Recolouring(old: $0.old, new: $0.new, background: around.first) }
  }

  static func strongestFirst(_ all: some Sequence<Recolouring>) -> [Recolouring] {
    let ranked = all.map { (strength: -$0.difference.dot($0.difference), value: $0) }
    return ranked.sorted {
      ($0.strength, $0.value.old, $0.value.new, $0.value.background ?? 0)
        < ($1.strength, $1.value.old, $1.value.new, $1.value.background ?? 0)
    }.map(\.value)
  }

  /// Whether `other` is this one, perhaps seen in a line too thin to cover any pixel.
  func includes(_ other: Recolouring) -> Bool {
    guard let share = share(in: other), share > Self.leastShare else { return false }
    let own = Shade(of: old)
    let others = Shade(of: other.old)
    if (own - others).magnitude <= Self.tolerance, (difference - other.difference).magnitude <= Self.tolerance {
      return true
    }
    guard let background = other.background.map(Shade.init(of:)) else { return false }
    // A small difference gives the share only roughly.
    let doubt = min((own - background).magnitude / max(difference.magnitude, 1), Patch.faintLimit)
    return (others - background - (own - background) * share).magnitude <= Self.tolerance + doubt
  }

  /// How much of a pixel it must cover to change that as `other` says. Nil if no share would.
  private func share(in other: Recolouring) -> Float? {
    let own = difference
    let share = min(max(own.dot(other.difference) / max(own.dot(own), 1), 0), 1)
    return (other.difference - own * share).magnitude <= Self.tolerance ? share : nil
  }
}
