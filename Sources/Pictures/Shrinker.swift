/// Makes a picture smaller, row by row. Each new pixel is the mean of the area that it covers, so thin lines survive.
///
/// Lengths are counted in units of which an old pixel has as many as there are new pixels, and a new pixel as many as
/// there are old ones. So every overlap is a whole number.
final class Shrinker {
  private typealias Colour = SIMD4<Float>

  /// The part that one old column has in a new one.
  private struct Share {
    let column: Int
    let weight: Float
  }

  private static let opaque = Float(UInt8.max)

  private let old: PixelSize
  private let new: PixelSize
  private let writer: PNGWriter
  private var shares: [Share] = []
  /// Where the shares of each new column end.
  private var shareEnds: [Int] = []
  /// The old rows that lie in the next new one, weighed and with their colours multiplied by their alpha.
  private let sums: UnsafeMutableBufferPointer<Colour>
  private var unitsFilled = 0
  private var newRow: [UInt8]

  init(from old: PixelSize, to new: PixelSize) {
    self.old = old
    self.new = new
    writer = .colour(of: new)
    sums = .allocate(capacity: old.width)
    sums.initialize(repeating: .zero)
    newRow = [UInt8](repeating: 0, count: new.width * PNGRows.samplesPerPixel)
    for column in 0..<new.width {
      let covered = column * old.width..<(column + 1) * old.width
      for source in covered.lowerBound / new.width...(covered.upperBound - 1) / new.width {
        let overlap = covered.clamped(to: source * new.width..<(source + 1) * new.width)
        shares.append(Share(column: source, weight: Float(overlap.count) / Float(old.width)))
      }
      shareEnds.append(shares.count)
    }
  }

  deinit { sums.deallocate() }

  /// Takes the next rows, which are all alike.
  func add(_ pixels: UnsafeBufferPointer<Pixel>, times: Int) {
    var unitsLeft = times * new.height
    while unitsLeft > 0 {
      let units = min(unitsLeft, old.height - unitsFilled)
      accumulate(pixels, weight: Float(units) / Float(old.height))
      unitsLeft -= units
      unitsFilled += units
      guard unitsFilled == old.height else { return }
      writeRow()
      // The further rows that lie wholly in this run are the same.
      while units == old.height, unitsLeft >= old.height {
        writer.write(newRow)
        unitsLeft -= old.height
      }
    }
  }

  /// The PNG, or nil if libpng failed.
  func finish() -> [UInt8]? { writer.finish() }

  private func accumulate(_ pixels: UnsafeBufferPointer<Pixel>, weight: Float) {
    let isOpaque = pixels.reduce(Pixel.alphaBits, &) == .alphaBits
    guard !isOpaque else { return accumulateOpaque(pixels, weight: weight) }
    for column in pixels.indices {
      let colour = Colour(unsafeBitCast(pixels[column], to: SIMD4<UInt8>.self))
      let coverage = colour.w / Self.opaque
      sums[column] += colour * Colour(coverage, coverage, coverage, 1) * weight
    }
  }

  /// Most rows need no multiplying, and this flat loop becomes vector instructions.
  private func accumulateOpaque(_ pixels: UnsafeBufferPointer<Pixel>, weight: Float) {
    pixels.withMemoryRebound(to: UInt8.self) { samples in
      sums.withMemoryRebound(to: Float.self) { sums in
        for index in 0..<samples.count { sums[index] += Float(samples[index]) * weight }
      }
    }
  }

  private func writeRow() {
    let sums = sums
    newRow.withUnsafeMutableBytes { [shares, shareEnds] row in
      var next = 0
      for (column, end) in shareEnds.enumerated() {
        var colour = Colour.zero
        while next < end {
          colour += sums[shares[next].column] * shares[next].weight
          next += 1
        }
        row.storeBytes(of: Self.pixel(of: colour), toByteOffset: column * MemoryLayout<Pixel>.size, as: Pixel.self)
      }
    }
    writer.write(newRow)
    sums.update(repeating: .zero)
    unitsFilled = 0
  }

  /// Divides by the alpha again, and rounds.
  private static func pixel(of colour: Colour) -> Pixel {
    // A float of this size has no fraction, so adding it rounds, and leaves the whole number in the lowest bits.
    let rounder: Float = 0x1p23
    let factor = opaque / max(colour.w, 0.5)
    let rounded = colour * Colour(factor, factor, factor, 1) + rounder
    return unsafeBitCast(
      SIMD4<UInt8>(truncatingIfNeeded: unsafeBitCast(rounded, to: SIMD4<UInt32>.self)), to: Pixel.self)
  }
}
