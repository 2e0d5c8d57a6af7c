/// A value for some of the pixels of a region, which can be laid over those of another.
struct Dots: Sendable {
  private struct Dot {
    let x: Int16
    let y: Int16
    /// Halved, to fit.
    let value: SIMD4<Int8>
  }

  /// How far the edges of two like regions may lie apart.
  static let sizeTolerance = 3
  /// The share of their strength in which two like regions may differ.
  private static let tolerance: Float = 0.25

  /// Row by row.
  private var dots: [Dot] = []
  private var box: PixelBox?

  var count: Int { dots.count }

  /// The samples of `value` lie between -255 and 255.
  mutating func add(_ value: Shade, row: Int, columns: Range<Int>) {
    let halved = SIMD4<Int8>(value / 2, rounding: .towardZero)
    for column in columns { dots.append(Dot(x: Int16(clamping: column), y: Int16(clamping: row), value: halved)) }
    box = PixelBox(columns: columns, rows: row..<row + 1).union(box)
  }

  /// `limit` holds for each pixel, so that a further change is never overlooked.
  func isLike(_ other: Dots, within limit: Float) -> Bool {
    guard let own = box, let others = other.box, own.size.isNear(others.size) else { return false }
    func offsets(_ own: Range<Int>, _ others: Range<Int>) -> ClosedRange<Int> {
      let ends = [own.lowerBound - others.lowerBound, own.upperBound - others.upperBound].sorted()
      // A faint edge may be within the noise in one of them.
      return ends[0] - 1...ends[1] + 1
    }
    return offsets(own.rows, others.rows).contains { y in
      offsets(own.columns, others.columns).contains { x in matches(other, movedBy: (x, y), within: limit) }
    }
  }

  private func matches(_ other: Dots, movedBy offset: (x: Int, y: Int), within limit: Float) -> Bool {
    var own = dots[...]
    var others = other.dots[...]
    var strength: Float = 0
    var mismatch: Float = 0
    while !own.isEmpty || !others.isEmpty {
      let place = own.first.map { (Int($0.y), Int($0.x)) } ?? (.max, .max)
      let otherPlace = others.first.map { (Int($0.y) + offset.y, Int($0.x) + offset.x) } ?? (.max, .max)
      let one = place <= otherPlace ? Shade(own.removeFirst().value) * 2 : .zero
      let another = otherPlace <= place ? Shade(others.removeFirst().value) * 2 : .zero
      guard (one - another).magnitude <= limit else { return false }
      strength += one.magnitude + another.magnitude
      mismatch += (one - another).magnitude
    }
    return mismatch <= strength * Self.tolerance
  }
}

extension PixelSize {
  func isNear(_ other: PixelSize) -> Bool {
    max(abs(width - other.width), abs(height - other.height)) <= Dots.sizeTolerance
  }
}
