import PNGBridge

/// A picture in memory, with 8 bits for each sample. Equal rows share their storage, and an interface has many of those.
struct Bitmap {
  typealias Row = [Pixel]

  /// A larger picture is only compared as it streams by. The largest tablet's screen is a third of this.
  static let mostPixels = 16_000_000

  let width: Int
  private(set) var rows: [Row] = []

  init(width: Int) { self.width = width }

  /// `twin` is the other version's row, if that is known to be the same.
  mutating func append(_ samples: UnsafeMutableRawBufferPointer, isWide: Bool, twin: Row? = nil) {
    guard let start = samples.baseAddress else { return }
    if let twin { return rows.append(twin) }
    if !isWide, let last = rows.last, memcmp(last, start, samples.count) == 0 { return rows.append(last) }
    let row = Row(unsafeUninitializedCapacity: width) { pixels, count in
      let width = width
      count = width
      guard let pixels = pixels.baseAddress else { return }
      if isWide { Self.narrow(start, into: pixels, count: width) }
      let source = isWide ? pixels : start.assumingMemoryBound(to: Pixel.self)
      // What is clear has no colour, whatever an optimiser has stored for it.
      for index in 0..<width { pixels[index] = source[index] & .alphaBits == 0 ? 0 : source[index] }
    }
    rows.append(rows.last.flatMap { $0.isSame(as: row) ? $0 : nil } ?? row)
  }

  /// Keeps the high byte of each sample, which comes first.
  private static func narrow(_ wide: UnsafeRawPointer, into pixels: UnsafeMutableRawPointer, count: Int) {
    let wide = wide.assumingMemoryBound(to: UInt16.self)
    let narrow = pixels.assumingMemoryBound(to: UInt8.self)
    for index in 0..<count * PNGRows.samplesPerPixel {
      narrow[index] = UInt8(truncatingIfNeeded: UInt16(littleEndian: wide[index]))
    }
  }
}

extension Bitmap.Row {
  /// Several times as fast as `==`, and at once where they share their storage.
  func isSame(as other: Self) -> Bool {
    withUnsafeBytes { own in
      other.withUnsafeBytes { others in
        guard own.count == others.count, let own = own.baseAddress, let start = others.baseAddress else { return false }
        return own == start || memcmp(own, start, others.count) == 0
      }
    }
  }
}

/// Red, green, blue and alpha, of 255, with the colours multiplied by the alpha. Blending is linear in these.
typealias Shade = SIMD4<Float>

extension Shade {
  init(of pixel: Pixel) {
    let samples = unsafeBitCast(pixel, to: SIMD4<UInt8>.self)
    let coverage = Float(samples.w) / Float(UInt8.max)
    self.init(Float(samples.x) * coverage, Float(samples.y) * coverage, Float(samples.z) * coverage, Float(samples.w))
  }

  /// The size of its largest sample.
  var magnitude: Float { Swift.max(Swift.max(abs(x), abs(y)), Swift.max(abs(z), abs(w))) }

  func dot(_ other: Shade) -> Float { x * other.x + y * other.y + z * other.z + w * other.w }
}

extension Pixel {
  func differs(from other: Pixel, byMoreThan noise: Int) -> Bool {
    guard self != other else { return false }
    for shift in stride(from: 0, to: Pixel.bitWidth, by: UInt8.bitWidth) {
      let distance = Int(UInt8(truncatingIfNeeded: self >> shift)) - Int(UInt8(truncatingIfNeeded: other >> shift))
      if abs(distance) > noise { return true }
    }
    return false
  }

  /// `#007AFF`, with the alpha as two more digits where it is not opaque.
  var hexColour: String {
    let digits = String(bigEndian, radix: 16, uppercase: true)
    let padded = String(repeating: "0", count: 8 - digits.count) + digits
    return "#" + (self & .alphaBits == .alphaBits ? String(padded.dropLast(2)) : padded)
  }
}
