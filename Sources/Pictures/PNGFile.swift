import PNGBridge

/// Why a picture's pixels cannot be had, in words that fit after its name.
package struct UnreadablePicture: Error, Equatable {
  package let reason: String
}

/// A PNG whose header has been read. Its bytes stay at one address, as libpng needs.
package final class PNGFile {
  package static let signature: [UInt8] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A]
  /// Some thirty times a phone's screen.
  package static let mostPixels = 100_000_000
  /// An interlaced picture is held whole. This is more than the largest iPad's screen.
  private static let mostInterlacedPixels = 8_000_000

  let bytes: UnsafeMutableBufferPointer<UInt8>
  private(set) var header = BridgeHeader()
  private var profile: [UInt8]?

  package init(_ file: [UInt8]) throws(UnreadablePicture) {
    bytes = .allocate(capacity: file.count)
    _ = bytes.initialize(fromContentsOf: file)
    let reader = try PNGReader(self)
    header = reader.header
    profile = reader.profile
    let limit = header.isInterlaced ? Self.mostInterlacedPixels : Self.mostPixels
    guard size.area <= limit else {
      let kind = header.isInterlaced ? " of an interlaced PNG; save it without interlacing" : ""
      throw UnreadablePicture(
        reason: "it has \(size.width)×\(size.height) pixels, and at most \(limit / 1_000_000) million are read\(kind)")
    }
  }

  deinit { bytes.deallocate() }

  package var size: PixelSize { PixelSize(width: Int(header.width), height: Int(header.height)) }

  var colourSpace: ColourSpace {
    let lengthAndType = 8
    let checksum = 4
    return ColourSpace(profile: profile) { type in
      let chunk = chunks(ofTypes: [type])
      return chunk.isEmpty ? nil : Array(chunk.dropFirst(lengthAndType).dropLast(checksum))
    }
  }

  /// Throws unless every row decodes.
  package func verify() throws(UnreadablePicture) {
    let reader = try PNGReader(self)
    for _ in 0..<(try reader.startRows(isWide: false) * size.height) { try reader.readRow(into: nil) }
    try reader.readEnd()
  }

  /// The whole chunks of these types that come before the pixels.
  func chunks(ofTypes types: Set<String>) -> [UInt8] {
    let fieldLength = 4
    // A chunk's data lies between its length and type, and its checksum.
    let overhead = 3 * fieldLength
    var found: [UInt8] = []
    var start = Self.signature.count
    while start + overhead <= bytes.count {
      let typeStart = start + fieldLength
      let end = start + overhead + bytes[start..<typeStart].reduce(0) { $0 << 8 | Int($1) }
      let type = String(decoding: bytes[typeStart..<typeStart + fieldLength], as: UTF8.self)
      guard type != "IDAT", end <= bytes.count else { break }
      if types.contains(type) { found += bytes[start..<end] }
      start = end
    }
    return found
  }
}

/// One run of libpng through a file.
final class PNGReader {
  private let file: PNGFile
  private let reader: OpaquePointer
  private(set) var header = BridgeHeader()

  init(_ file: PNGFile) throws(UnreadablePicture) {
    guard let opened = bridgeOpenReader(file.bytes.baseAddress, file.bytes.count) else {
      throw UnreadablePicture(reason: "libpng could not start")
    }
    self.file = file
    reader = opened
    var found = BridgeHeader()
    try check(bridgeReadHeader(reader, &found))
    header = found
  }

  deinit { bridgeCloseReader(reader) }

  var profile: [UInt8]? {
    var count = 0
    return bridgeProfile(reader, &count).map { Array(UnsafeBufferPointer(start: $0, count: count)) }
  }

  /// Returns how many times each row must be read.
  func startRows(isWide: Bool) throws(UnreadablePicture) -> Int {
    var passes: Int32 = 1
    try check(bridgeStartRows(reader, isWide, &passes))
    return Int(passes)
  }

  func readRow(into row: UnsafeMutablePointer<UInt8>?) throws(UnreadablePicture) {
    try check(bridgeReadRow(reader, row))
  }

  func readEnd() throws(UnreadablePicture) { try check(bridgeReadEnd(reader)) }

  private func check(_ succeeded: Bool) throws(UnreadablePicture) {
    guard !succeeded else { return }
    throw UnreadablePicture(reason: "it is a damaged PNG (\(String(cString: bridgeReaderError(reader))))")
  }
}
