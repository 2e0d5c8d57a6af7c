/// A byte string to look for in a file before paying for its tokens.
package struct Marker: Hashable, Sendable {
  private let bytes: [UInt8]

  package init(_ text: String) { bytes = Array(text.utf8) }

  /// Compares 16 positions at once on the marker's first and last byte, and looks closer only where both agree.
  package func occurs(in text: [UInt8]) -> Bool {
    guard let first = bytes.first, let last = bytes.last else { return true }
    return text.withUnsafeBytes { raw in
      let distance = bytes.count - 1
      let (firsts, lasts) = (SIMD16<UInt8>(repeating: first), SIMD16<UInt8>(repeating: last))
      let startsHere = { (start: Int) in raw[start] == first && raw[start...start + distance].elementsEqual(bytes) }
      var start = 0
      while start &+ distance &+ 16 <= raw.count {
        let heads = raw.loadUnaligned(fromByteOffset: start, as: SIMD16<UInt8>.self)
        let tails = raw.loadUnaligned(fromByteOffset: start &+ distance, as: SIMD16<UInt8>.self)
        // Joining the masks as integers stays in vector registers; `any` and `.&` on masks do not.
        let hits = unsafeBitCast(((heads ^ firsts) | (tails ^ lasts)) .== .zero, to: SIMD2<UInt64>.self)
        if hits.x | hits.y != 0, (start..<start + 16).contains(where: startsHere) { return true }
        start &+= 16
      }
      return (start..<max(start, raw.count - distance)).contains(where: startsHere)
    }
  }
}
