import Basics

/// What the chunks at the start of a PNG file say of it. A chunk is a length, a type, its data and a checksum.
struct PNGHeader {
  private static let signature: [UInt8] = [0x89] + Array("PNG\r\n\u{1A}\n".utf8)
  /// Of a chunk's length, type and checksum, and of each number in its data.
  private static let fieldLength = 4
  /// Of the whole chunk that Xcode puts first in the files that it optimises.
  private static let xcodeChunkLength = 16
  /// The last chunk has no data.
  private static let endChunkLength = 3 * fieldLength
  /// 72 points an inch, which is a scale of 1.
  private static let pointsPerMetre = 2835
  /// Writers round the pixels a metre in different ways.
  private static let densityTolerance = 4
  private static let retinaScales = [2, 3]

  private let bytes: [UInt8]
  /// Where the `IHDR` chunk should start.
  private let headerChunk: Int

  /// Nil for another format.
  init?(_ bytes: [UInt8]) {
    guard bytes.starts(with: Self.signature) else { return nil }
    let firstChunk = Self.signature.count
    let isOptimised = bytes.has("CgBI", at: firstChunk + Self.fieldLength)
    self.bytes = bytes
    headerChunk = isOptimised ? firstChunk + Self.xcodeChunkLength : firstChunk
  }

  /// Other data may follow the end chunk, so `tail` can prove only that the file is whole.
  func isWhole(tail: [UInt8]) -> Bool {
    guard isChunk("IHDR", at: headerChunk) else { return false }
    if tail.has("\0\0\0\0IEND", at: tail.count - Self.endChunkLength) { return true }
    guard let end = firstChunk(ofType: "IEND") else { return false }
    return end + Self.endChunkLength <= bytes.count
  }

  var width: Int { number(at: data(of: headerChunk)) }

  var height: Int { number(at: data(of: headerChunk) + Self.fieldLength) }

  /// The screen scale that the file records, if it is above 1.
  var density: Int? {
    guard let chunk = firstChunk(ofType: "pHYs") else { return nil }
    let pixelsPerMetre = number(at: data(of: chunk))
    return Self.retinaScales.first { abs(pixelsPerMetre - $0 * Self.pointsPerMetre) < Self.densityTolerance }
  }

  private func firstChunk(ofType type: StaticString) -> Int? {
    var chunk = Self.signature.count
    while chunk < bytes.count {
      if isChunk(type, at: chunk) { return chunk }
      let checksum = data(of: chunk) + number(at: chunk)
      chunk = checksum + Self.fieldLength
    }
    return nil
  }

  private func isChunk(_ type: StaticString, at chunk: Int) -> Bool { bytes.has(type, at: chunk + Self.fieldLength) }

  private func data(of chunk: Int) -> Int { chunk + 2 * Self.fieldLength }

  private func number(at offset: Int) -> Int { bytes.bigEndian(at: offset, length: Self.fieldLength) }
}
