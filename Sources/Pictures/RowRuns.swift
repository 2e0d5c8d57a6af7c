import PNGBridge

/// A pixel's red, green, blue and alpha, in the order in which they lie in memory.
typealias Pixel = UInt32

extension Pixel {
  /// The bits of the last byte.
  static var alphaBits: Pixel { Pixel(bigEndian: 0xFF) }
}

/// A picture's rows, for work that passes over them more than once. Rows that repeat come as one run, and an interface
/// has many of those.
final class RowRuns {
  typealias Visitor = (_ rows: Range<Int>, _ pixels: UnsafeBufferPointer<Pixel>) -> Void

  /// A larger picture is not held, but decoded for each pass. The largest tablet's screen is smaller.
  static let mostPixelsHeld = 8_000_000

  private let file: PNGFile
  /// Empty if the picture is not held.
  private var runs: [Range<Int>] = []
  /// A row for each run. The system gives only the pages that are written.
  private let held: UnsafeMutablePointer<Pixel>

  init(_ file: PNGFile, mostPixelsHeld: Int = mostPixelsHeld) throws(UnreadablePicture) {
    self.file = file
    let isHeld = file.size.area <= mostPixelsHeld
    held = .allocate(capacity: isHeld ? file.size.area : 0)
    if isHeld { try decode(hold) }
  }

  deinit { held.deallocate() }

  var size: PixelSize { file.size }

  func visitAll(_ visit: Visitor) throws(UnreadablePicture) {
    guard !runs.isEmpty else { return try decode(visit) }
    for (index, run) in runs.enumerated() {
      visit(run, UnsafeBufferPointer(start: held + index * size.width, count: size.width))
    }
  }

  private func decode(_ visit: Visitor) throws(UnreadablePicture) {
    let rows = try PNGRows(file, isWide: false)
    defer { withExtendedLifetime(rows) {} }
    for row in 0..<size.height {
      UnsafeRawBufferPointer(try rows.next()).withMemoryRebound(to: Pixel.self) { visit(row..<row + 1, $0) }
    }
  }

  private func hold(_ rows: Range<Int>, _ pixels: UnsafeBufferPointer<Pixel>) {
    guard let start = pixels.baseAddress else { return }
    let free = held + runs.count * pixels.count
    if let last = runs.last, memcmp(free - pixels.count, start, pixels.count * MemoryLayout<Pixel>.size) == 0 {
      runs[runs.count - 1] = last.lowerBound..<rows.upperBound
    } else {
      free.initialize(from: start, count: pixels.count)
      runs.append(rows)
    }
  }
}
