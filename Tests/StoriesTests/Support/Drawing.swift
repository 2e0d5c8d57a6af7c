/// A picture that is written as a real PNG, by code that shares nothing with the product's.
struct Drawing {
  /// Red, green, blue and alpha, of 65,535.
  typealias Pixel = [Int]

  enum Layout: UInt8, CaseIterable {
    case grey = 0
    case rgb = 2
    case palette = 3
    case greyAndAlpha = 4
    case rgba = 6

    var depths: [Int] { self == .grey ? [1, 2, 4, 8, 16] : self == .palette ? [1, 2, 4, 8] : [8, 16] }
  }

  static let white: Pixel = [65535, 65535, 65535, 65535]
  static let black: Pixel = [0, 0, 0, 65535]
  static let clear: Pixel = [0, 0, 0, 0]

  var rows: [[Pixel]]

  init(width: Int = 12, height: Int = 10, filledWith pixel: Pixel = white) {
    rows = Array(repeating: Array(repeating: pixel, count: width), count: height)
  }

  /// `level` is of 255.
  static func grey(_ level: Int) -> Pixel { [level * 257, level * 257, level * 257, 65535] }

  func painting(_ columns: Range<Int>, _ lines: Range<Int>, _ pixel: Pixel = black) -> Drawing {
    var copy = self
    for line in lines { copy.rows[line].replaceSubrange(columns, with: columns.map { _ in pixel }) }
    return copy
  }

  /// A palette has black and white alone.
  func png(_ layout: Layout = .rgba, depth: Int = 8, isInterlaced: Bool = false, chunks: [UInt8] = []) -> [UInt8] {
    let adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    var data: [UInt8] = []
    for (left, top, across, down) in isInterlaced ? adam7 : [(0, 0, 1, 1)] where left < rows[0].count {
      for line in stride(from: top, to: rows.count, by: down) {
        let pixels = stride(from: left, to: rows[0].count, by: across).map { rows[line][$0] }
        data += [0] + Self.packed(pixels.flatMap { Self.samples(of: $0, layout, depth: depth) }, depth: depth)
      }
    }
    let flavour: [UInt8] = [UInt8(depth), layout.rawValue, 0, 0, isInterlaced ? 1 : 0]
    let header = Self.chunk("IHDR", Self.word(rows[0].count) + Self.word(rows.count) + flavour)
    let palette = layout == .palette ? Self.chunk("PLTE", [0, 0, 0, 255, 255, 255]) : []
    let parts = [
      Self.signature, header, chunks, palette, Self.chunk("IDAT", Self.stored(data)), Self.chunk("IEND", []),
    ]
    return parts.flatMap { $0 }
  }

  static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]

  static func word(_ value: Int) -> [UInt8] { [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }

  static func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
    let body = Array(type.utf8) + data
    var sum: UInt32 = ~0
    for byte in body { sum = checksums[Int(UInt8(truncatingIfNeeded: sum) ^ byte)] ^ sum >> 8 }
    return word(data.count) + body + word(Int(~sum))
  }

  private static let checksums: [UInt32] = (0..<256).map { (byte: UInt32) in
    (0..<8).reduce(byte) { (sum: UInt32, _: Int) in sum.isMultiple(of: 2) ? sum >> 1 : 0xEDB8_8320 ^ (sum >> 1) }
  }

  private static func samples(of pixel: Pixel, _ layout: Layout, depth: Int) -> [Int] {
    let scaled = pixel.map { $0 >> (16 - depth) }
    switch layout {
    case .grey: return [scaled[0]]
    case .rgb: return Array(scaled[..<3])
    case .palette: return [pixel[0] == 0 ? 0 : 1]
    case .greyAndAlpha: return [scaled[0], scaled[3]]
    case .rgba: return scaled
    }
  }

  private static func packed(_ samples: [Int], depth: Int) -> [UInt8] {
    if depth == 16 { return samples.flatMap { word($0).suffix(2) } }
    var bytes = [UInt8](repeating: 0, count: (samples.count * depth + 7) / 8)
    for (index, sample) in samples.enumerated() {
      let bit = index * depth
      bytes[bit / 8] |= UInt8(sample << (8 - depth - bit % 8))
    }
    return bytes
  }

  /// A zlib stream of blocks that are not compressed.
  private static func stored(_ data: [UInt8]) -> [UInt8] {
    var stream: [UInt8] = [0x78, 0x01]
    for start in stride(from: 0, to: data.count, by: 0xFFFF) {
      let block = data[start...].prefix(0xFFFF)
      let length = Array(word(block.count).suffix(2).reversed())
      stream.append(block.endIndex == data.count ? 1 : 0)
      stream += length + length.map { ~$0 }
      stream += block
    }
    var low = 1
    var high = 0
    for byte in data {
      low = (low + Int(byte)) % 65521
      high = (high + low) % 65521
    }
    return stream + word(high << 16 | low)
  }
}
