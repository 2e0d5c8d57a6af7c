import Basics

/// What the boxes at the start of a HEIC file say of it.
struct HEIFHeader {
  private struct Box {
    /// The offset of its four-letter type.
    let typeOffset: Int
    let content: Range<Int>
  }

  private static let brands: [StaticString] = ["heic", "heix", "hevc", "hevx", "heim", "heis", "mif1", "mif2", "msf1"]
  private static let boxHeaderLength = 8
  /// Some boxes start with a version and flags.
  private static let versionLength = 4

  private let bytes: [UInt8]

  /// Nil for another format.
  init?(_ bytes: [UInt8]) {
    guard bytes.has("ftyp", at: 4), Self.brands.contains(where: { bytes.has($0, at: 8) }) else { return nil }
    self.bytes = bytes
  }

  /// The largest size that it records, since a large picture is stored as tiles that have sizes too.
  var size: (width: Int, height: Int)? {
    let meta = boxes("meta", in: bytes.indices).map { $0.content.dropFirst(Self.versionLength) }
    let properties = meta.flatMap { boxes("iprp", in: $0) }.flatMap { boxes("ipco", in: $0.content) }
    let sizes = properties.flatMap { boxes("ispe", in: $0.content) }.map { box in
      let start = box.content.lowerBound + Self.versionLength
      return (width: bytes.bigEndian(at: start, length: 4), height: bytes.bigEndian(at: start + 4, length: 4))
    }
    return sizes.filter { $0.width > 0 && $0.height > 0 }.max { ($0.width, $0.height) < ($1.width, $1.height) }
  }

  /// Whether the description and the picture's data both end inside the file.
  func isWhole(fileSize: Int) -> Bool {
    // A sequence of pictures is described as a film is.
    let descriptions = boxes("meta", in: bytes.indices) + boxes("moov", in: bytes.indices)
    let data = boxes("mdat", in: bytes.indices)
    guard descriptions.allSatisfy({ $0.content.upperBound <= bytes.count }) else { return false }
    guard data.allSatisfy({ $0.content.upperBound <= fileSize }) else { return false }
    let all = boxes(in: bytes.indices)
    // Where the layout is not understood, no cut can be proved.
    guard all.allSatisfy(hasReadableType) else { return true }
    let hasSeenEveryBox = bytes.count >= fileSize || all.last?.content.upperBound == fileSize
    return hasSeenEveryBox && !descriptions.isEmpty && !data.isEmpty
  }

  private func hasReadableType(_ box: Box) -> Bool {
    bytes[box.typeOffset..<box.content.lowerBound].allSatisfy { $0.isLetter || $0.isDigit || $0.isBlank }
  }

  private func boxes(_ type: StaticString, in range: Range<Int>) -> [Box] {
    boxes(in: range).filter { bytes.has(type, at: $0.typeOffset) }
  }

  private func boxes(in range: Range<Int>) -> [Box] {
    var found: [Box] = []
    var offset = range.lowerBound
    while offset + Self.boxHeaderLength <= min(range.upperBound, bytes.count) {
      var length = bytes.bigEndian(at: offset, length: 4)
      // A length of 1 says that the real one follows in eight bytes, of which six are more than any file needs.
      if length == 1 { length = bytes.bigEndian(at: offset + Self.boxHeaderLength + 2, length: 6) }
      // A length of 0 says that the box takes all the rest.
      if length == 0 { length = range.upperBound - offset }
      guard length >= Self.boxHeaderLength else { break }
      found.append(Box(typeOffset: offset + 4, content: offset + Self.boxHeaderLength..<offset + length))
      offset += length
    }
    return found
  }
}

extension [UInt8] {
  /// The number in up to seven bytes. Those past the end are left out.
  func bigEndian(at offset: Int, length: Int) -> Int {
    dropFirst(offset).prefix(length).reduce(0) { $0 << 8 | Int($1) }
  }
}
