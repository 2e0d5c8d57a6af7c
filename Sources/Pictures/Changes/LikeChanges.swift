/// Sorts changes into kinds. Two are of one kind if each has all the parts of the other, however often.
package struct LikeChanges {
  package struct Kind: Hashable, Sendable {
    fileprivate let growth: [Int]
    fileprivate let rowShifts: Set<Int>
    fileprivate let columnShifts: Set<Int>
    /// Indexes into the lists of `LikeChanges`.
    fileprivate let recolourings: Set<Int>
    fileprivate let patches: Set<Int>
    fileprivate let hasSpecks: Bool
  }

  /// Each part is compared with so many at most, which keeps the cost in step with the number of images.
  private static let mostCandidates = 64
  private static let mostPhrases = 3

  /// One for each shape.
  package private(set) var kinds: [Kind] = []
  /// The first of each kind.
  private var recolourings: [Recolouring] = []
  private var patches: [Patch] = []
  private var patchByHash: [Int: Int] = [:]
  private var patchesByWidth: [Int: [Int]] = [:]

  package init(_ shapes: [ChangeShape]) {
    var colourKinds: [Recolouring: Int] = [:]
    for own in Recolouring.strongestFirst(Set(shapes.flatMap(\.recolourings))) {
      let known = recolourings.indices.suffix(Self.mostCandidates).first { recolourings[$0].includes(own) }
      colourKinds[own] = known ?? recolourings.count
      if known == nil { recolourings.append(own) }
    }
    for shape in shapes {
      let kind = Kind(
        growth: [shape.growth.width, shape.growth.height], rowShifts: shape.rowShifts, columnShifts: shape.columnShifts,
        recolourings: Set(shape.recolourings.compactMap { colourKinds[$0] }),
        patches: Set(shape.patches.filter { !$0.isSpeck }.map { number(of: $0) }),
        hasSpecks: shape.patches.contains(where: \.isSpeck))
      kinds.append(kind)
    }
  }

  private mutating func number(of patch: Patch) -> Int {
    if let known = patchByHash[patch.hash] { return known }
    let widths = patch.size.width - Dots.sizeTolerance...patch.size.width + Dots.sizeTolerance
    let candidates = widths.flatMap { patchesByWidth[$0]?.prefix(Self.mostCandidates) ?? [] }.sorted()
    let number = candidates.first { patches[$0].isLike(patch) } ?? patches.count
    if number == patches.count {
      patches.append(patch)
      patchesByWidth[patch.size.width, default: []].append(number)
    }
    patchByHash[patch.hash] = number
    return number
  }

  /// What a person would say, such as "4 px shorter".
  package func summary(of kind: Kind) -> String {
    var phrases = [
      Self.phrase(growth: kind.growth[0], shifts: kind.columnShifts, "wider", "narrower", "sideways"),
      Self.phrase(growth: kind.growth[1], shifts: kind.rowShifts, "taller", "shorter", "vertically"),
    ].compactMap { $0 }
    phrases += kind.recolourings.sorted().map {
      "\(recolourings[$0].old.hexColour) became \(recolourings[$0].new.hexColour)"
    }
    let own = kind.patches.sorted().map { patches[$0] }.sorted {
      ($0.isFaint ? 0 : 1, $0.size.area) > ($1.isFaint ? 0 : 1, $1.size.area)
    }
    phrases += own.map(\.phrase) + (kind.hasSpecks ? ["a few faint pixels"] : [])
    guard phrases.count > Self.mostPhrases else {
      return phrases.isEmpty ? "a few faint pixels" : phrases.joined(separator: ", ")
    }
    let shown = phrases.prefix(Self.mostPhrases - 1)
    return shown.joined(separator: ", ") + ", and \(phrases.count - shown.count) more changes"
  }

  private static func phrase(growth: Int, shifts: Set<Int>, _ more: String, _ less: String, _ direction: String)
    -> String?
  {
    if growth != 0 { return "\(abs(growth)) px \(growth > 0 ? more : less)" }
    let distances = Set(shifts.map(abs))
    guard let farthest = distances.max() else { return nil }
    return "shifted \(direction) by \(distances.count > 1 ? "up to " : "")\(farthest) px"
  }
}

extension Patch {
  fileprivate var phrase: String {
    let outcome = isFaint ? "changed faintly" : isBlank ? "went blank" : wasBlank ? "appeared" : "changed"
    return "\(size.width)×\(size.height) px \(outcome)"
  }
}
