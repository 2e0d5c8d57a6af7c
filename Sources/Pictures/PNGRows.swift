/// Gives a PNG's rows from the top as red, green, blue and alpha, without ever holding a large picture whole.
final class PNGRows {
  static let samplesPerPixel = 4
  /// An interlaced file completes no row before its last pass. It is decoded once for each band of this many bytes.
  static let bandLimit = 16 << 20

  private let file: PNGFile
  private let isWide: Bool
  private let rowLength: Int
  private let bandHeight: Int
  private let band: UnsafeMutableRawPointer
  /// Nil for an interlaced file.
  private var reader: PNGReader?
  private var nextRow = 0

  /// Wide samples have 16 bits, the high byte first.
  init(_ file: PNGFile, isWide: Bool, bandLimit: Int = bandLimit) throws(UnreadablePicture) {
    self.file = file
    self.isWide = isWide
    rowLength = file.size.width * Self.samplesPerPixel * (isWide ? 2 : 1)
    bandHeight = file.header.isInterlaced ? min(file.size.height, max(1, bandLimit / rowLength)) : 1
    band = .allocate(byteCount: rowLength * bandHeight, alignment: MemoryLayout<UInt64>.alignment)
    guard !file.header.isInterlaced else { return }
    reader = try PNGReader(file)
    _ = try reader?.startRows(isWide: isWide)
  }

  deinit { band.deallocate() }

  /// The row is valid until the next call. Below the picture, it is empty.
  func next() throws(UnreadablePicture) -> UnsafeMutableRawBufferPointer {
    guard nextRow < file.size.height else { return UnsafeMutableRawBufferPointer(start: nil, count: 0) }
    let place = nextRow % bandHeight
    if let reader {
      try reader.readRow(into: address(ofBandRow: 0))
      if nextRow == file.size.height - 1 { try reader.readEnd() }
    } else if place == 0 {
      try fillBand()
    }
    nextRow += 1
    return UnsafeMutableRawBufferPointer(start: address(ofBandRow: place), count: rowLength)
  }

  private func fillBand() throws(UnreadablePicture) {
    let reader = try PNGReader(file)
    let wanted = nextRow..<nextRow + bandHeight
    for _ in 0..<(try reader.startRows(isWide: isWide)) {
      for row in 0..<file.size.height {
        try reader.readRow(into: wanted.contains(row) ? address(ofBandRow: row - nextRow) : nil)
      }
    }
    try reader.readEnd()
  }

  private func address(ofBandRow row: Int) -> UnsafeMutablePointer<UInt8> {
    (band + row * rowLength).assumingMemoryBound(to: UInt8.self)
  }
}
