/// A small picture of the part of a snapshot that has something on it.
package struct Thumbnail: Sendable {
  /// The chunks that say which colours the samples stand for.
  private static let colourChunks: Set = ["sRGB", "gAMA", "cHRM", "cICP"]
  /// The signature and the header chunk, after which those belong.
  private static let headerLength = 33
  /// A picture with up to this many times the wanted width, as one for a 3x screen has for 2x, is not worth shrinking.
  private static let tolerableExcess = 1.5

  /// Nil where the original serves as it is.
  package let png: [UInt8]?
  /// The part of the original that it shows.
  package let shown: PixelBox
  package let isTrimmed: Bool

  /// `scale` is the original's pixels for each point. `width` is given the size that is left after trimming, and says
  /// how many pixels wide the thumbnail should be. Nothing is enlarged. With `band`, it shows those rows in place of trimming.
  package init(of original: [UInt8], scale: Int, rows band: Range<Int>? = nil, width: (PixelSize) -> Int)
    throws(UnreadablePicture)
  {
    let file = try PNGFile(original)
    let rows = try RowRuns(file)
    let chosen = band?.clamped(to: 0..<file.size.height) ?? 0..<0
    let trimmed =
      chosen.isEmpty ? try Trimming(rows, scale: scale).box() : PixelBox(columns: 0..<file.size.width, rows: chosen)
    isTrimmed = trimmed != nil
    shown = trimmed ?? PixelBox(columns: 0..<file.size.width, rows: 0..<file.size.height)
    var wanted = max(1, width(shown.size))
    if Double(shown.size.width) <= Double(wanted) * Self.tolerableExcess { wanted = shown.size.width }
    guard isTrimmed || wanted < shown.size.width else {
      png = nil
      return
    }
    let height = Double(shown.size.height) * Double(wanted) / Double(shown.size.width)
    let shrinker = Shrinker(from: shown.size, to: PixelSize(width: wanted, height: max(1, Int(height.rounded()))))
    try rows.visitAll { [shown] run, pixels in
      shrinker.add(UnsafeBufferPointer(rebasing: pixels[shown.columns]), times: run.clamped(to: shown.rows).count)
    }
    guard var bytes = shrinker.finish() else { throw UnreadablePicture(reason: "libpng could not write its thumbnail") }
    // The profile of a grey picture is invalid in a coloured one.
    let profile = file.chunks(ofTypes: Self.colourChunks.union(file.header.isGrey ? [] : ["iCCP"]))
    bytes.insert(contentsOf: profile, at: Self.headerLength)
    png = bytes
  }
}
