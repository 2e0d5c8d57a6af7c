/// Gives a PNG's rows from the top as red, green, blue and alpha. Only an interlaced picture is held whole, since it
/// completes no row before its last pass.
final class PNGRows {
  static let samplesPerPixel = 4

  private let file: PNGFile
  private let rowLength: Int
  private let pixels: UnsafeMutablePointer<UInt8>
  private let reader: PNGReader
  private var nextRow = 0

  /// Wide samples have 16 bits, the high byte first.
  init(_ file: PNGFile, isWide: Bool) throws(UnreadablePicture) {
    self.file = file
    reader = try PNGReader(file)
    rowLength = file.size.width * Self.samplesPerPixel * (isWide ? 2 : 1)
    let byteCount = rowLength * (file.header.isInterlaced ? file.size.height : 1)
    let alignment = MemoryLayout<UInt64>.alignment
    pixels = UnsafeMutableRawPointer.allocate(byteCount: byteCount, alignment: alignment).bindMemory(
      to: UInt8.self, capacity: byteCount)
    let passes = try reader.startRows(isWide: isWide)
    guard file.header.isInterlaced else { return }
    for _ in 0..<passes {
      for row in 0..<file.size.height { try reader.readRow(into: pixels + row * rowLength) }
    }
  }

  deinit { pixels.deallocate() }

  /// The row is valid until the next call. Below the picture, it is empty.
  func next() throws(UnreadablePicture) -> UnsafeMutableRawBufferPointer {
    guard nextRow < file.size.height else { return UnsafeMutableRawBufferPointer(start: nil, count: 0) }
    let row = file.header.isInterlaced ? pixels + nextRow * rowLength : pixels
    if !file.header.isInterlaced { try reader.readRow(into: row) }
    nextRow += 1
    if nextRow == file.size.height { try reader.readEnd() }
    return UnsafeMutableRawBufferPointer(start: row, count: rowLength)
  }
}
