/// The size that the segments at the start of a JPEG file give. A segment is a marker, a length and its data.
struct JPEGHeader {
  /// A marker is this byte, and then one for the segment's kind.
  private static let markerStart: UInt8 = 0xFF
  private static let signature: [UInt8] = [markerStart, 0xD8]
  /// Of a marker, a length, a width and a height.
  private static let fieldLength = 2
  /// Where the size is in a frame's segment, after its marker, length and precision.
  private static let heightOffset = 5
  private static let widthOffset = 7

  /// Both are zero if the bytes end too soon.
  let width: Int
  let height: Int

  /// Nil for another format.
  init?(_ bytes: [UInt8]) {
    guard bytes.starts(with: Self.signature) else { return nil }
    let frame = Self.frameOffset(in: bytes)
    width = bytes.bigEndian(at: frame + Self.widthOffset, length: Self.fieldLength)
    height = bytes.bigEndian(at: frame + Self.heightOffset, length: Self.fieldLength)
  }

  /// Where the first frame starts, or else where the segments end.
  private static func frameOffset(in bytes: [UInt8]) -> Int {
    var offset = signature.count
    while offset + widthOffset + fieldLength <= bytes.count, bytes[offset] == markerStart, !isFrame(bytes[offset + 1]) {
      // A length counts itself, but not the marker.
      offset += fieldLength + bytes.bigEndian(at: offset + fieldLength, length: fieldLength)
    }
    return offset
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
