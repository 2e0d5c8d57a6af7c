/// What the segments of a JPEG file say of it. A segment is a marker, a length and its data.
struct JPEGHeader {
  /// The second byte of a marker.
  private enum Kind {
    static let startOfImage: UInt8 = 0xD8
    static let endOfImage: UInt8 = 0xD9
    /// The coded pixels follow this segment.
    static let startOfScan: UInt8 = 0xDA
    /// Gives the height of a frame that had none.
    static let numberOfLines: UInt8 = 0xDC
  }

  /// A marker is this byte, any number of times, and then one for the segment's kind.
  private static let markerStart: UInt8 = 0xFF
  private static let signature = [markerStart, Kind.startOfImage]
  private static let endMarker = [markerStart, Kind.endOfImage]
  /// Of a marker, a length, a width and a height.
  private static let fieldLength = 2
  /// Where the size is in a frame's data, after its precision.
  private static let heightOffset = 1
  private static let widthOffset = 3

  /// Both are zero if the bytes end too soon.
  private(set) var width = 0
  private(set) var height = 0
  private var hasScan = false
  private var hasEnd = false

  /// Nil for another format.
  init?(_ bytes: [UInt8]) {
    guard bytes.starts(with: Self.signature) else { return nil }
    var offset = Self.signature.count
    while let marker = Self.nextMarker(in: bytes, from: offset) {
      let kind = bytes[marker + 1]
      hasEnd = kind == Kind.endOfImage
      if hasEnd { break }
      let length = marker + Self.fieldLength
      readSegment(kind, in: bytes, data: length + Self.fieldLength)
      // A length counts itself. Going by it passes over a thumbnail, which has markers of its own.
      offset = length + bytes.bigEndian(at: length, length: Self.fieldLength)
    }
  }

  /// Other data may follow the end marker, so `tail` can prove only that the file is whole.
  func isWhole(tail: [UInt8]) -> Bool {
    hasScan && (hasEnd || tail.suffix(Self.fieldLength).elementsEqual(Self.endMarker))
  }

  private mutating func readSegment(_ kind: UInt8, in bytes: [UInt8], data: Int) {
    if kind == Kind.startOfScan {
      hasScan = true
    } else if kind == Kind.numberOfLines, height == 0 {
      height = bytes.bigEndian(at: data, length: Self.fieldLength)
    } else if Self.isFrame(kind), width == 0 {
      height = bytes.bigEndian(at: data + Self.heightOffset, length: Self.fieldLength)
      width = bytes.bigEndian(at: data + Self.widthOffset, length: Self.fieldLength)
    }
  }

  /// The next marker that starts a segment or ends the image.
  private static func nextMarker(in bytes: [UInt8], from start: Int) -> Int? {
    var offset = start
    while offset + 1 < bytes.count {
      if bytes[offset] == markerStart, !isPassedOver(bytes[offset + 1]) { return offset }
      offset += 1
    }
    return nil
  }

  private static func isPassedOver(_ kind: UInt8) -> Bool {
    switch kind {
    // A fill byte, and the escape of a 0xFF among the coded pixels.
    case markerStart, 0x00: true
    // The markers that have no length: a private one, the restarts and the start of the image.
    case 0x01, 0xD0...Kind.startOfImage: true
    default: false
    }
  }

  private static func isFrame(_ kind: UInt8) -> Bool {
    switch kind {
    // Among the kinds of frame lie those of two coding tables, and a reserved one.
    case 0xC4, 0xC8, 0xCC: false
    case 0xC0...0xCF: true
    default: false
    }
  }
}
