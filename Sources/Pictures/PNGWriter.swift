import PNGBridge

/// Makes a PNG from its rows.
final class PNGWriter {
  /// A magenta that few interfaces use.
  private static let maskColour: (red: UInt8, green: UInt8, blue: UInt8) = (255, 0, 170)

  private let writer: OpaquePointer?
  private var hasFailed = false

  private init(_ writer: OpaquePointer?) { self.writer = writer }

  deinit { if let writer { bridgeCloseWriter(writer) } }

  /// Its rows hold red, green, blue and alpha.
  static func colour(of size: PixelSize) -> PNGWriter {
    PNGWriter(bridgeOpenColourWriter(UInt32(clamping: size.width), UInt32(clamping: size.height)))
  }

  /// Its rows hold 1 for each pixel that is marked, and 0 for the rest.
  static func mask(of size: PixelSize) -> PNGWriter {
    let width = UInt32(clamping: size.width)
    let height = UInt32(clamping: size.height)
    return PNGWriter(bridgeOpenMaskWriter(width, height, maskColour.red, maskColour.green, maskColour.blue))
  }

  func write(_ row: [UInt8]) {
    guard let writer, !hasFailed else { return }
    hasFailed = !bridgeWriteRow(writer, row)
  }

  /// Nil if libpng failed.
  func finish() -> [UInt8]? {
    var count = 0
    guard let writer, !hasFailed, let bytes = bridgeFinishWriting(writer, &count) else { return nil }
    return Array(UnsafeBufferPointer(start: bytes, count: count))
  }
}
