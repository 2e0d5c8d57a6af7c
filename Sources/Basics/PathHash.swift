/// Paths are long, and are the keys of most tables. `Hasher` is slow on long text, so it gets a digest of one word.
enum PathHash {
  /// Any odd number with well-mixed bits would do.
  private static var multiplier: UInt64 { 0x9E37_79B9_7F4A_7C15 }

  static func combine(_ path: String, into hasher: inout Hasher) {
    if let digest = digest(ofASCII: path) ?? digest(ofASCII: withASCIITwins(path)) {
      hasher.combine(digest)
    } else {
      hasher.combine(path)
    }
  }

  /// Nil for other text, which can be equal with different bytes.
  private static func digest(ofASCII path: String) -> UInt64? {
    path.withBytes { bytes in
      var allBits: UInt64 = 0
      var digest = UInt64(truncatingIfNeeded: bytes.count) &* multiplier
      bytes.forEachWord { word in
        let product = (digest ^ word).multipliedFullWidth(by: multiplier)
        digest = product.high ^ product.low
        allBits |= word
      }
      return allBits & .topBits == 0 ? digest : nil
    }
  }

  /// Unicode has three characters that are equal to ASCII ones, and equal paths must hash alike.
  private static func withASCIITwins(_ path: String) -> String {
    let twins = [("\u{37E}", ";"), ("\u{1FEF}", "`"), ("\u{212A}", "K")]
    return twins.reduce(path) { $0.replacingAll($1.0, with: $1.1) }
  }
}
