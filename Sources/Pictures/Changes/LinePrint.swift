/// Stands for a row or a column of pixels while lines are aligned. A collision can only make an alignment worse.
struct LinePrint {
  static let partCount = 32
  private static let multiplier: UInt32 = 0x9E37_79B1

  /// Of the whole line.
  private(set) var hash: UInt64 = 0
  /// A byte for each of its parts.
  private var parts = SIMD4<UInt64>.zero

  private mutating func set(part: Int, to value: UInt32) {
    let mixed = (value ^ value >> 15) &* Self.multiplier
    hash = (hash ^ UInt64(value)) &* 0x9E37_79B9_7F4A_7C15
    parts[part / 8] |= UInt64(mixed >> 24) << UInt64(part % 8 * UInt8.bitWidth)
  }

  @inline(__always)
  private static func mix(_ hash: UInt32, _ pixel: Pixel) -> UInt32 { (hash << 5 | hash >> 27) &+ hash &+ pixel }

  /// How many parts differ.
  @inline(__always)
  func distance(to other: LinePrint) -> Int32 {
    guard hash != other.hash else { return 0 }
    let lowBits: UInt64 = 0x7F7F_7F7F_7F7F_7F7F
    let ones: UInt64 = 0x0101_0101_0101_0101
    var flags: UInt64 = 0
    for word in 0..<4 {
      let difference = parts[word] ^ other.parts[word]
      // This sets the high bit of each byte that is not zero.
      flags &+= ((difference & lowBits) &+ lowBits | difference) >> 7 & ones
    }
    return Int32(truncatingIfNeeded: (flags &* ones) >> 56)
  }

  /// Rows of different widths have no parts in common, so there `ignoresWidth` counts each run of a colour once.
  static func ofRows(_ rows: ArraySlice<Bitmap.Row>, ignoresWidth: Bool) -> [LinePrint] {
    var prints: [LinePrint] = []
    for index in rows.indices {
      let isRepeat = index > rows.startIndex && rows[index].isSame(as: rows[index - 1])
      prints.append(isRepeat ? prints[prints.count - 1] : LinePrint(of: rows[index], ignoresWidth: ignoresWidth))
    }
    return prints
  }

  /// The rows have one width.
  static func ofColumns(_ rows: [Bitmap.Row]) -> [LinePrint] {
    let width = rows.first?.count ?? 0
    var prints = [LinePrint](repeating: LinePrint(), count: width)
    var hashes = [UInt32](repeating: 0, count: width)
    let usedParts = min(partCount, rows.count)
    for part in 0..<usedParts {
      hashes.withUnsafeMutableBufferPointer { hashes in
        hashes.update(repeating: 0)
        for row in rows[part * rows.count / usedParts..<(part + 1) * rows.count / usedParts] {
          row.withUnsafeBufferPointer { row in
            for column in 0..<width { hashes[column] = mix(hashes[column], row[column]) }
          }
        }
      }
      for column in 0..<width { prints[column].set(part: part, to: hashes[column]) }
    }
    return prints
  }
}

extension LinePrint {
  private init(of row: Bitmap.Row, ignoresWidth: Bool) {
    self.init()
    row.withUnsafeBufferPointer { row in
      var ofRuns: UInt32 = 0
      for index in row.indices where ignoresWidth && (index == 0 || row[index] != row[index - 1]) {
        ofRuns = Self.mix(ofRuns, row[index])
      }
      for part in 0..<Self.partCount {
        let columns = part * row.count / Self.partCount..<(part + 1) * row.count / Self.partCount
        set(part: part, to: ignoresWidth ? ofRuns : Self.sum(of: row, in: columns))
      }
    }
  }

  /// No step waits for the one before it in the same lane, so this becomes vector instructions.
  private static func sum(of row: UnsafeBufferPointer<Pixel>, in columns: Range<Int>) -> UInt32 {
    typealias Lanes = SIMD4<UInt32>
    let bytes = UnsafeRawBufferPointer(row)
    var sums = Lanes.zero
    var weighted = Lanes.zero
    var column = columns.lowerBound
    while column + Lanes.scalarCount <= columns.upperBound {
      sums &+= bytes.loadUnaligned(fromByteOffset: column * MemoryLayout<Pixel>.size, as: Lanes.self)
      weighted &+= sums
      column += Lanes.scalarCount
    }
    let lanes = sums &* multiplier &+ weighted
    return row[column..<columns.upperBound].reduce(mix(mix(mix(lanes.x, lanes.y), lanes.z), lanes.w), mix)
  }
}
