/// Pairs the lines of two versions, so that what has only moved lies side by side.
///
/// No line is left out. Where one version has more lines, a line of the other is repeated (dynamic time warping). So
/// more spacing makes no pixel differ, and a new label differs from the background that it has pushed apart.
struct Alignment {
  /// A place at which the new version has more lines, or fewer.
  struct Seam {
    /// In the new version.
    let line: Int
    var growth: Int
  }

  private enum Step: UInt8 {
    case both, oldAlone, newAlone
  }

  /// In differing parts of lines. It keeps a chance likeness from counting as a move.
  private static let seamCost: Int32 = 6
  /// So many lines must have moved intact, before versions of one length are aligned.
  private static let fewestMovedLines = 4
  /// How far a line may lie outside the offsets that intact lines show.
  private static let slack = 8
  /// This bounds time and memory. Past it, the lines are paired from the start.
  private static let mostCells = 8_000_000

  private(set) var pairs: [(old: Int, new: Int)] = []

  /// `prints` is asked only for the lines between those that are the same at both ends.
  init(oldCount: Int, newCount: Int, isSame: (Int, Int) -> Bool, prints: (Range<Int>, Range<Int>) -> Prints) {
    let shorter = min(oldCount, newCount)
    let head = (0..<shorter).prefix { isSame($0, $0) }.count
    let tail = (0..<shorter - head).prefix { isSame(oldCount - 1 - $0, newCount - 1 - $0) }.count
    // What was added at an end is compared with a line beside it, and what moved may come from the blank around it.
    let start = max(0, head - 1)
    let kept = max(0, tail - 1)
    let (old, new) = prints(start..<oldCount - kept, start..<newCount - kept)
    pairs = (0..<start).map { ($0, $0) }
    pairs += Self.warp(old, new).map { (start + $0.old, start + $0.new) }
    pairs += (0..<kept).map { (oldCount - kept + $0, newCount - kept + $0) }
  }

  typealias Prints = (old: [LinePrint], new: [LinePrint])

  var seams: [Seam] {
    var seams: [Seam] = []
    var lastGrowth = 0
    for (earlier, pair) in zip(pairs, pairs.dropFirst()) {
      let growth = (pair.new - earlier.new) - (pair.old - earlier.old)
      if growth != 0, growth == lastGrowth {
        seams[seams.count - 1].growth += growth
      } else if growth != 0 {
        seams.append(Seam(line: pair.new, growth: growth))
      }
      lastGrowth = growth
    }
    return seams
  }

  private static func warp(_ old: [LinePrint], _ new: [LinePrint]) -> [(old: Int, new: Int)] {
    let growth = new.count - old.count
    let moves = offsetsOfIntactLines(old, new)
    let lowest = min(moves.min() ?? 0, growth, 0) - slack
    let highest = max(moves.max() ?? 0, growth, 0) + slack
    guard growth != 0 || moves.count >= fewestMovedLines, old.count * (highest - lowest + 1) <= mostCells else {
      return (0..<max(old.count, new.count)).map { (min($0, old.count - 1), min($0, new.count - 1)) }
    }
    let steps = cheapestSteps(old, new, offsets: lowest..<highest + 1)
    var place = (old: old.count - 1, new: new.count - 1)
    var pairs = [place]
    while place != (0, 0) {
      let step = steps[place.old * (highest - lowest + 1) + place.new - place.old - lowest]
      if step != .newAlone { place.old -= 1 }
      if step != .oldAlone { place.new -= 1 }
      pairs.append(place)
    }
    return pairs.reversed()
  }

  /// Of the lines that occur once in each version, and not at the same place.
  private static func offsetsOfIntactLines(_ old: [LinePrint], _ new: [LinePrint]) -> [Int] {
    func places(_ lines: [LinePrint]) -> [UInt64: Int?] {
      Dictionary(lines.enumerated().lazy.map { ($1.hash, $0) }) { _, _ in nil }
    }
    let before = places(old)
    return places(new).compactMap { hash, line in
      guard let line, let earlier = before[hash] ?? nil, line != earlier else { return nil }
      return line - earlier
    }
  }

  /// For each old line and each offset, the last step of the cheapest way to pair it so.
  private static func cheapestSteps(_ old: [LinePrint], _ new: [LinePrint], offsets: Range<Int>) -> [Step] {
    let width = offsets.count
    let unreachable = Int32.max / 2
    var steps = [Step](repeating: .both, count: old.count * width)
    var above = [Int32](repeating: unreachable, count: width + 1)
    var costs = above
    for line in old.indices {
      for slot in 0..<width {
        let other = line + offsets.lowerBound + slot
        costs[slot] = unreachable
        guard new.indices.contains(other) else { continue }
        let cell = line * width + slot
        var best = line == 0 && other == 0 ? 0 : above[slot]
        if line > 0, slot + 1 < width {
          let cost = above[slot + 1] + (steps[cell - width + 1] == .oldAlone ? 1 : seamCost)
          if cost < best {
            best = cost
            steps[cell] = .oldAlone
          }
        }
        if slot > 0 {
          let cost = costs[slot - 1] + (steps[cell - 1] == .newAlone ? 1 : seamCost)
          if cost < best {
            best = cost
            steps[cell] = .newAlone
          }
        }
        costs[slot] = min(unreachable, best + old[line].distance(to: new[other]))
      }
      swap(&above, &costs)
    }
    return steps
  }
}
